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

from play.game.display.cast import EMBLEMS
from play.models import Guest, SharedTable
from play.storage.opening import CannotReplay, Opened, open_game
from play.timings import AWAY_MS, HEARTBEAT_MS, HOST_PATIENCE_MS, POLL_MS, SLOWEST_LINE_MS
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
    def placed(self) -> list[Guest]:
        return [guest for guest in self.guests if not guest.left]

    @property
    def full(self) -> bool:
        return len(self.placed) >= len(EMBLEMS)

    @property
    def present(self) -> list[Guest]:
        return [guest for guest in self.guests if not guest.away]

    @property
    def heard(self) -> list[Guest]:
        """Who is here, as seen from the door: if all have gone, nobody has marked them away."""
        return [guest for guest in self.present if self.now - guest.seen < AWAY_MS]

    @property
    def racing(self) -> list[Guest]:
        """Who is here, has cards, and turns them for themselves."""
        in_play = self.opened.sitting.table.playing if self.opened else ()
        return [guest for guest in self.present if guest.seat in in_play and not guest.bot_turns]

    @property
    def host(self) -> Guest | None:
        """The first to have sat down. While they are away, or a bot turns for them, the next."""
        return min(self.present, key=lambda guest: self.playing and guest.bot_turns, default=None)

    def may_start(self, me: Guest) -> bool:
        return me is self.host or self.now - self.table.race_began >= HOST_PATIENCE_MS

    def guest_of(self, owner: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.owner == owner), None)

    def changed(self) -> None:
        """Every page must be drawn again."""
        self.table.version += 1

    def stirred(self) -> None:
        """Somebody has come, gone or got ready, so the host has a while to think again."""
        self.changed()
        if not self.playing:
            self.table.race_began = self.now

    def put_damaged_game_aside(self) -> None:
        """It goes to its first player, who can keep its record or delete it."""
        try:
            _ = self.opened
        except CannotReplay as error:
            saved, self.table.saved = error.saved, None
            if heir := next((guest for guest in self.guests if guest.seat), None):
                saved.owner = heir.owner
            saved.table = self.table
            saved.save(update_fields=["owner", "table"])
            for guest in self.guests:
                guest.ready = True
            self.stirred()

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

    def admit(self, owner: str) -> Guest | None:
        """This browser's guest, if they have a place. It takes the register too."""
        here = self.guest_of(owner)
        if not here or here.left:
            return None
        here.seen, self.table.used = self.now, timezone.now()
        for guest in self.guests:
            if (away := guest.left or self.now - guest.seen >= AWAY_MS) != guest.away:
                guest.away, guest.bot_turns = away, guest.bot_turns and away
                self.changed()
        self.table.due = min(guest.seen for guest in self.present) + AWAY_MS
        return here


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
        party.put_damaged_game_aside()
        yield party
        for row, before in rows:
            changed = [name for name, value in model_to_dict(row).items() if value != before[name]]
            if row.pk and changed:
                row.save(update_fields=changed)
