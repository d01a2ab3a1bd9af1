"""The moments of a game that a review can jump to."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from play.solo.calls import Call, Outcome
from rulebook.engine.moves import Event
from rulebook.engine.record import Record
from rulebook.engine.steps import steps_of

MOST_MOMENTS = 10


class Moment(NamedTuple):
    step: int
    event: Event
    missed: bool = False


def moments_in(record: Record, calls: Iterable[Call]) -> list[Moment]:
    """The calls that moved most cards, the result, and every miss that was counted, in order."""
    game, missed = (
        record.game,
        {call.step: call for call in calls if call.outcome is Outcome.MISSED},
    )
    weighed: list[tuple[float, Moment]] = []
    misses = []
    for number, step in enumerate(steps_of(record)):
        moved = sum(change for change in step.table.changes_since(step.before) if change > 0)
        if conclusion := next((e for e in step.events if e.kind in game.conclusions), None):
            weighed.append((inf, Moment(number, conclusion)))
        elif moved and (judged := next((e for e in step.events if e.verdict), None)):
            weighed.append((moved, Moment(number, judged)))
        if call := missed.get(number):
            misses.append(Moment(number, game.judge(step.table, call.seat, call.verb), missed=True))
    weighed.sort(key=lambda pair: -pair[0])
    return sorted(
        [*(moment for _, moment in weighed[:MOST_MOMENTS]), *misses], key=lambda m: m.step
    )
