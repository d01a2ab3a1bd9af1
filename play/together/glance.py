"""What a poll can learn and leave word of, without the table's lock or its game.

In SQL, since the ORM would take longer to write these queries than all the rest of a poll.
"""

from typing import Any, NamedTuple

from django.db import connection

from play.timings import HEARTBEAT_MS
from play.together.umpire import LONGEST_MS


class Glance(NamedTuple):
    """One guest's columns, and their table's."""

    guest: int
    table: int
    version: int
    due: int
    wanted: float | None
    seen: int
    race: int
    shown: int
    silent: int
    head_start: int

    def nothing_due(self, now: int) -> bool:
        return self.seen <= now < min(self.due, self.seen + HEARTBEAT_MS)

    def was_the_last_awaited(self, race: int | None, silent: int) -> bool:
        """Note a silence that a shout waits for. Only the last to report has anything to decide."""
        if race != self.race or self.wanted is None:
            return False
        if not self.silent < self.wanted + self.head_start <= silent:
            return False
        _run(
            "UPDATE play_guest SET silent = %s WHERE id = %s AND race = %s",
            [min(silent, LONGEST_MS), self.guest, race],
        )
        return not _run(
            "SELECT id FROM play_guest WHERE table_id = %s AND seat > 0 AND NOT away"
            " AND NOT (race = %s AND silent - head_start >= %s)",
            [self.table, race, self.wanted],
        )

    def note_sent(self, race: int, shown: int, seen: int) -> None:
        """A new card serves as a heartbeat too. Nothing was due at `seen`, so no time was lost."""
        _run(
            "UPDATE play_guest SET race = %(race)s, shown = %(shown)s, silent = 0,"
            " seen = CASE WHEN seen < %(seen)s THEN %(seen)s ELSE seen END"
            " WHERE id = %(guest)s AND race < %(race)s",
            {"race": race, "shown": shown, "seen": seen, "guest": self.guest},
        )


def glance_at(code: str, owner: str) -> Glance | None:
    rows = _run(
        "SELECT g.id, t.id, version, due, wanted, seen, g.race, shown, silent, head_start"
        " FROM play_guest g JOIN play_sharedtable t ON t.id = table_id"
        " WHERE code = %s AND g.owner = %s",
        [code, owner],
    )
    return Glance(*rows[0]) if rows else None


def _run(sql: str, values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []
