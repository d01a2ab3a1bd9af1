"""Saved games."""

import uuid

from django.db import models
from django.utils import timezone


class SavedGame(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.CharField(max_length=64, db_index=True)  # A hash of the visitor's cookie.
    address = models.CharField(max_length=64, db_index=True)  # A hash, for storage/quotas.py.
    size = models.PositiveIntegerField(default=0)  # In bytes, as of its last leaf.
    game = models.CharField(max_length=40)
    uploaded = models.BooleanField(default=False)
    updated = models.DateTimeField(default=timezone.now)
    renewed = models.DateTimeField(default=timezone.now)  # Its owner's cookie is no newer.
    # Set if it is this pupil's go at their class's deal.
    pupil = models.OneToOneField("play.Pupil", models.SET_NULL, null=True, related_name="game")
    # Set if it was played at a shared table, for as long as that lasts.
    table = models.ForeignKey("play.SharedTable", models.SET_NULL, null=True, related_name="games")

    start = models.TextField()  # A record with no moves.
    tail = models.TextField(default="")  # The moves since the last full leaf, one a line.
    captions = models.JSONField(default=dict)  # An uploaded record's, by step.
    questions = models.JSONField(default=dict)  # Likewise.
    typed = models.TextField(default="")  # An uploaded record as it came, to be edited again.
    options = models.TextField(default="{}")
    tally = models.TextField(default="{}")
    position = models.PositiveIntegerField(default=0)  # Presses so far; each form carries it.
    closed = models.CharField(max_length=10, default="")
    result = models.CharField(max_length=1000, default="")
    quickest = models.PositiveIntegerField(null=True)  # The quickest timed call, in ms.

    # These can be rebuilt from the start and the moves.
    snapshot = models.TextField(default="")
    snapshot_version = models.PositiveSmallIntegerField(default=0)
    moments = models.TextField(default="")

    def get_absolute_url(self) -> str:
        return f"/play/{self.id}/review/" if self.uploaded else f"/play/{self.id}/"


class Leaf(models.Model):
    """A fixed number of moves, never changed once written, and the table after them."""

    saved = models.ForeignKey(SavedGame, models.CASCADE, related_name="leaves", db_index=False)
    number = models.PositiveIntegerField()
    moves = models.TextField()
    table = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["saved", "number"], name="one_leaf_a_number")
        ]


class SavedCall(models.Model):
    """A call that a visitor made or let pass. The moves cannot rebuild these."""

    saved = models.ForeignKey(SavedGame, models.CASCADE, related_name="calls", db_index=False)
    step = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    verb = models.CharField(max_length=40)
    outcome = models.CharField(max_length=10)
    ms = models.PositiveIntegerField(null=True)  # As `Call` has them.
    rival_ms = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["saved", "step", "seat"], name="one_call_a_seat_a_step")
        ]
