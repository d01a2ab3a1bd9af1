"""A table and everybody at it, as one request holds them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from django.db import transaction
from django.forms import model_to_dict
from django.shortcuts import get_object_or_404
from django.utils import timezone

from play.models import Guest, SharedTable
from play.storage.opening import Opened, open_game
from play.timings import AWAY_MS, HEARTBEAT_MS, POLL_MS, SLOWEST_LINE_MS
from play.together import clock

# Those who wait for SQLite sleep and try again, so in a crowd one can be passed over for seconds.
_queue = Lock()


@dataclass
class Party:
    table: SharedTable
    guests: list[Guest]  # In the order that they sat down.
    now: int
    waited: int = 0  # The ms that this request spent queueing for the table.

    @cached_property
    def opened(self) -> Opened | None:
        return open_game(self.table.saved) if self.table.saved else None

    @property
    def playing(self) -> bool:
        return bool(self.opened and not self.opened.sitting.closed)

    @property
    def present(self) -> list[Guest]:
        return [guest for guest in self.guests if not guest.away]

    @property
    def host(self) -> Guest | None:
        """While the first to sit down is away or not ready, the next stands in."""
        ended = self.opened and not self.playing
        return next((guest for guest in self.present if guest.ready or not ended), None)

    def guest_of(self, owner: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.owner == owner), None)

    def changed(self) -> None:
        """Every page must be drawn again."""
        self.table.version += 1

    def skip_lost_time(self) -> None:
        """A table's time passes only while the server is listening to it.

        Its pages keep asking, so it is attended to once something is due, and at every heartbeat.
        Any longer, and the server was busy or stopped, or its clock was changed.
        """
        table, last = self.table, max((guest.seen for guest in self.guests), default=self.now)
        expected = min(max(table.due - last, 0) + POLL_MS, HEARTBEAT_MS + SLOWEST_LINE_MS)
        lost = self.now - last - min(max(self.now - last, 0), expected)
        table.race_began += lost
        table.last_move += lost
        table.due += lost
        for guest in self.guests:
            guest.seen += lost
            guest.shown += lost
            guest.pressed += lost

    def take_the_register(self, here: Guest) -> None:
        here.seen, self.table.used = self.now, timezone.now()
        for guest in self.guests:
            if (away := self.now - guest.seen >= AWAY_MS) != guest.away:
                guest.away, guest.bot_turns = away, guest.bot_turns and away
                self.changed()
        self.table.due = min(guest.seen for guest in self.present) + AWAY_MS


def looking_at(pk: int) -> Party:
    """Only to draw it, so with no lock. The table and its game come in one query, and so agree."""
    table = get_object_or_404(SharedTable.objects.select_related("saved"), pk=pk)
    return Party(table, list(table.guests.all()), clock.now())


@contextmanager
def holding(pk: int) -> Iterator[Party]:
    """One request at a time, in any process. What it changes is saved together, or not at all."""
    arrived = clock.now()
    with _queue, transaction.atomic():
        table = get_object_or_404(SharedTable.objects.select_for_update(), pk=pk)
        guests, now = list(table.guests.all()), clock.now()
        party = Party(table, guests, now, waited=max(0, now - arrived))
        rows = [(row, model_to_dict(row)) for row in (table, *guests)]
        party.skip_lost_time()
        yield party
        for row, before in rows:
            changed = [name for name, value in model_to_dict(row).items() if value != before[name]]
            if row.pk and changed:
                row.save(update_fields=changed)
