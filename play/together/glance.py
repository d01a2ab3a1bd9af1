"""What a poll can learn and leave word of, without the table's lock or its game."""

from typing import NamedTuple

from django.db.models import F
from django.db.models.functions import Greatest

from play.models import Guest
from play.timings import HEARTBEAT_MS
from play.together.umpire import LONGEST_MS


class Glance(NamedTuple):
    """One guest's columns, and their table's."""

    guest: int
    table: int
    seen: int
    race: int
    shown: int
    silent: int
    head_start: int
    version: int
    due: int
    wanted: float | None

    def nothing_due(self, now: int) -> bool:
        return self.seen <= now < min(self.due, self.seen + HEARTBEAT_MS)

    def was_the_last_awaited(self, race: int | None, silent: int) -> bool:
        """Note a silence that a shout waits for. Only the last to report has anything to decide."""
        if race != self.race or self.wanted is None:
            return False
        if not self.silent < self.wanted + self.head_start <= silent:
            return False
        Guest.objects.filter(pk=self.guest, race=race).update(silent=min(silent, LONGEST_MS))
        playing = Guest.objects.filter(table=self.table, seat__gt=0, away=False)
        return not playing.exclude(race=race, silent__gte=F("head_start") + self.wanted).exists()

    def note_sent(self, race: int, shown: int, seen: int) -> None:
        """A new card serves as a heartbeat too. Nothing was due at `seen`, so no time was lost."""
        behind = Guest.objects.filter(pk=self.guest, race__lt=race)
        behind.update(race=race, shown=shown, silent=0, seen=Greatest("seen", seen))


def glance_at(code: str, owner: str) -> Glance | None:
    own = ("pk", "table", "seen", "race", "shown", "silent", "head_start")
    guests = Guest.objects.filter(owner=owner, table__code=code, left=False).order_by()
    rows = guests.values_list(*own, "table__version", "table__due", "table__wanted")
    return Glance(*rows[0]) if rows else None
