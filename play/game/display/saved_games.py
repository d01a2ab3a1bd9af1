"""A saved game, at a glance."""

from typing import NamedTuple

from play.game.display.cast import names_at
from play.sitting.options import LIVE, Options
from play.sitting.snapshot import Snapshot
from rulebook.content.narration import counted
from rulebook.engine.table import Card


class Glance(NamedTuple):
    faces: list[Card]
    standing: str
    settings: str


def glance(options: Options, at: Snapshot | None) -> Glance:
    """`at` is missing for a game that has not been opened since an upgrade."""
    pace = "live" if options.pace == LIVE else "turn by turn"
    if not at:
        return Glance([], "", f"{options.level.title()} bots, {pace}")
    table, names = at.table, names_at(options, len(at.table.seats))
    bots = len(table.seats) - len(options.people)
    who = ["Two people"] * bool(options.second) + [counted(bots, f"{options.level} bot")] * bool(
        bots
    )
    held = ", ".join(f"{name} {seat.held}" for name, seat in zip(names, table.seats, strict=True))
    deal = [f"deal {options.seed}"] * options.shared
    return Glance(
        faces=[face for face in table.faces if face][:2],
        standing=f"cards held after {counted(at.made, 'move')}: {held}.",
        settings=", ".join([*who, pace, *deal]),
    )
