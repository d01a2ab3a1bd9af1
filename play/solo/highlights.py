"""The moments of a game that a review can jump to."""

from typing import NamedTuple

from play.solo.sitting import VISITOR
from rulebook.engine.moves import Event
from rulebook.engine.record import Record
from rulebook.engine.steps import steps_of

MOST_MOMENTS = 10
MISS_WEIGHT = 5  # A miss teaches about as much as a call that moves five cards.


class Moment(NamedTuple):
    step: int
    event: Event
    missed: bool = False


def moments_in(record: Record, of_visitor: bool) -> list[Moment]:
    """The calls that moved most cards, the visitor's misses, and the result, in order."""
    game = record.game
    weighed: list[tuple[float, Moment]] = []
    last_miss = None
    for number, (before, table, events, _) in enumerate(steps_of(record)):
        moved = sum(change for change in table.changes_since(before) if change > 0)
        if conclusion := next((e for e in events if e.kind in game.conclusions), None):
            weighed.append((float("inf"), Moment(number, conclusion)))
        elif moved and (call := next((e for e in events if e.verdict), None)):
            weighed.append((moved, Moment(number, call)))
        elif of_visitor and number and record.moves[number - 1].verb == "turn":
            miss = game.call_to_make(before, VISITOR)
            if miss and miss != last_miss:
                weighed.append((MISS_WEIGHT, Moment(number - 1, miss, missed=True)))
            last_miss = miss
    weighed.sort(key=lambda pair: -pair[0])
    return sorted((moment for _, moment in weighed[:MOST_MOMENTS]), key=lambda m: m.step)
