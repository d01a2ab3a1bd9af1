"""A saved game, at a glance."""

from typing import NamedTuple

from play.game.display.cast import names_at, who_plays
from play.sitting.options import PACES, Options
from play.sitting.snapshot import Snapshot
from rulebook.content.narration import counted


class Glance(NamedTuple):
    standing: str
    settings: str


def glance(options: Options, at: Snapshot | None) -> Glance:
    """`at` is missing for a game that has not been opened since an upgrade."""
    pace = PACES.get(options.pace, options.pace).lower()
    if not at:
        return Glance("", f"{options.level.title()} bots, {pace}")
    table, names = at.table, names_at(options, len(at.table.seats))
    held = ", ".join(f"{name} {seat.held}" for name, seat in zip(names, table.seats, strict=True))
    settings = f"{who_plays(options, len(table.seats))}, {pace}"
    return Glance(
        standing=f"cards held after {counted(at.made, 'move')}: {held}.",
        settings=f"{settings}, deal {options.seed}" if options.shared else settings,
    )
