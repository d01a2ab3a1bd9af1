"""Shared tables. Their times are ms since 1970, from together/clock.py."""

from datetime import timedelta

from django.db import models

from play.models.rooms import Room
from rulebook.text.names import LONGEST_NAME


class SharedTable(Room):
    ONE, MANY, WHEN_FULL = "table", "tables", "Leave one of them, to make room."
    LIFE = timedelta(days=14)  # Then it is cleared.
    MOST, MOST_ON_SITE = 50, 20_000

    game = models.CharField(max_length=40)
    settings = models.JSONField()  # The fields of its set-up form.
    saved = models.OneToOneField("play.SavedGame", models.SET_NULL, null=True, related_name="+")

    version = models.PositiveIntegerField(default=0)  # A page that has seen it is up to date.
    race = models.PositiveIntegerField(default=0)  # The races so far, in all its games.
    race_began = models.BigIntegerField(default=0)
    last_move = models.BigIntegerField(default=0)
    # So that a poll can tell, without opening the game, that there is nothing to decide:
    due = models.BigIntegerField(default=0)  # When time alone next changes something.
    wanted = models.FloatField(null=True)  # The silence that the next shout is waiting for.


class Guest(models.Model):
    """One person at a table, and the browser that they use."""

    table = models.ForeignKey(SharedTable, models.CASCADE, related_name="guests", db_index=False)
    owner = models.CharField(max_length=64, db_index=True)
    claimant = models.CharField(max_length=64, default="")  # A browser that says it is theirs now.
    former = models.CharField(max_length=64, default="")  # The one that they moved from.
    name = models.CharField(max_length=LONGEST_NAME)
    emblem = models.CharField(max_length=10)
    head_start = models.PositiveSmallIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    seat = models.PositiveSmallIntegerField(default=0)  # In the latest game; 0 for a watcher.
    kept = models.UUIDField(null=True)  # Their own copy of that game, once it is over.
    ready = models.BooleanField(default=True)  # They have done with the latest game's result.
    seen = models.BigIntegerField()
    away = models.BooleanField(default=False)  # Their page is silent, or they have left.
    left = models.BooleanField(default=False)  # Their place is free, but their score is kept.
    bot_turns = models.BooleanField(default=False)  # The others have stopped waiting for them.

    race = models.PositiveIntegerField(default=0)  # The latest that they were sent,
    shown = models.BigIntegerField(default=0)  # when it was sent,
    silent = models.PositiveIntegerField(default=0)  # how long they have been silent in it,
    pressed = models.BigIntegerField(default=0)  # and when their latest shout arrived.

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["table", "owner"], name="one_seat_a_browser")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def remembered(self) -> bool:
        return bool(not self.left or self.wins or self.seat)
