"""The geometry of a review's graph, in hundredths of its width and height."""

from bisect import bisect
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from play.game.display.moments import BET, KINDS, kind_of
from play.sitting.highlights import Highlights
from rulebook.content.narration import Names
from rulebook.engine.table import CENTRE, Seats

COLUMNS = 40  # To touch. A longer game has no more of them,
MARKS = 60  # and no more places for a mark of each kind.
RIVAL_STYLES = 6


class Mark(NamedTuple):
    step: int
    kind: str
    x: float
    y: float
    number: int  # If it is a turning point.


def across(step: float, last: int) -> float:
    return round(100 * step / last, 2)


def graph_of(highlights: Highlights, names: Names, people: Seats) -> dict[str, Any]:
    """Nothing, for a record with no moves."""
    last = highlights.counts[-1][0] if highlights.counts else 0
    if not last:
        return {}
    most = max(1, *(max(counts) for _, counts in highlights.counts))

    def up(cards: int) -> float:
        return round(100 - 100 * cards / most, 1)

    def line(place: int, style: str) -> tuple[str, str, str, int]:
        (_, first), *rest = points = [(n, counts[place]) for n, counts in highlights.counts]
        path = "".join(f"H{across(n - 1, last)}L{across(n, last)} {up(cards)}" for n, cards in rest)
        return ("Centre", *names)[place], style, f"M0 {up(first)}{path}", points[-1][1]

    others = [seat for seat in range(1, len(names) + 1) if seat not in people[:1]]
    pooled = any(counts[CENTRE] for _, counts in highlights.counts)
    lines = [line(CENTRE, "line-centre")] if pooled else []
    lines += [line(seat, f"line-{n % RIVAL_STYLES}") for n, seat in enumerate(others)]
    lines += [line(seat, "line-own") for seat in people[:1]]  # Last, so that it is drawn on top.

    numbers = {moment: n for n, moment in enumerate(highlights.turning_points, 1)}
    marks = {}
    for moment in sorted(highlights.moments, key=lambda moment: moment.cost):
        if kind := kind_of(moment):
            step, number = moment.step, numbers.get(moment, 0)
            place = (step * MARKS // last, moment.seat, kind, number)
            _, counts = highlights.counts[bisect(highlights.counts, step, key=itemgetter(0)) - 1]
            marks[place] = Mark(step, kind, across(step, last), up(counts[moment.seat]), number)

    columns, count = [], min(COLUMNS, last + 1)  # Each leads to a moment within it, if it has one.
    for first, after in pairwise((last + 1) * n // count for n in range(count + 1)):
        within = (moment.step for moment in highlights.moments if first <= moment.step < after)
        x, width = across(first - 0.5, last), across(after - first, last)
        columns.append((next(within, first), x, width))
    drawn = {mark.kind for mark in marks.values()}
    return {
        "lines": lines,
        "marks": sorted(marks.values()),
        "kinds": [kind for kind in dict.fromkeys([*KINDS.values(), BET]) if kind in drawn],
        "columns": columns,
        "most": most,
        "last": last,
    }
