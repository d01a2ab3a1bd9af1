"""Runs of the bet: in words, as dots, and as a share that settles."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from play.school.bet import TRIES, Run, odds_of_the_bet, pooled
from rulebook.content.figures import percent
from rulebook.content.narration import counted

# Both charts are drawn in a box of 600 by 330.
LEFT, RIGHT, TOP, BOTTOM = 62, 585, 40, 268


class Told(NamedTuple):
    run: Run
    share: str
    cards: str  # What "you" did, in all.


class Mark(NamedTuple):
    at: int
    label: str


class Dots(NamedTuple):
    dots: list[tuple[int, int]]
    radius: int
    ticks: list[Mark]
    expected: Mark
    even: Mark
    rows: list[tuple[int, int]]  # A number of lucky tries, and the runs that had it.


class Share(NamedTuple):
    points: list[tuple[int, int]]
    own: list[tuple[int, int]]  # Each run's own share.
    across: list[Mark]
    up: list[Mark]
    chance: Mark
    even: Mark
    rows: list[tuple[Told, Told]]  # Each run, and the total so far.


def tell(run: Run) -> Told:
    change = odds_of_the_bet().change(*run)
    size = counted(abs(change), "card")
    cards = (
        f"gained {size}, so the bet did not pay"
        if change > 0
        else f"got rid of {size}, so the bet paid"
    )
    return Told(run, percent(run.lucky / run.tries), cards if change else "broke even")


def dots_of(runs: Sequence[Run]) -> Dots | None:
    """One for each run of the lesson's length."""
    counts, odds = Counter(run.lucky for run in runs if run.tries == TRIES), odds_of_the_bet()
    if not counts:
        return None
    most = max(14, *counts)

    def x(lucky: float) -> int:
        return round(30 + lucky / most * 540)

    step = min(520 / most, (BOTTOM - TOP) / max(counts.values()))
    expected, even = TRIES * odds.wins / odds.unseen, float(TRIES * odds.break_even)
    return Dots(
        dots=[
            (x(lucky), round(BOTTOM - (n + 0.5) * step))
            for lucky, count in counts.items()
            for n in range(count)
        ],
        radius=max(3, round(step * 0.44)),
        ticks=[Mark(x(lucky), str(lucky)) for lucky in range(most + 1)],
        expected=Mark(x(expected), f"expected: {expected:g}"),
        even=Mark(x(even), f"break even: {even:g}"),
        rows=sorted(counts.items()),
    )


def share_of(runs: Sequence[Run]) -> Share | None:
    totals, odds = list(pooled(runs)), odds_of_the_bet()
    if not totals:
        return None
    tries = totals[-1].tries
    tenths = max(5, ceil(10 * max(run.lucky / run.tries for run in runs)))

    def x(so_far: int) -> int:
        return round(LEFT + so_far / tries * (RIGHT - LEFT))

    def y(share: float) -> int:
        return round(BOTTOM - share * 10 / tenths * (BOTTOM - 15))

    even, both = odds.break_even, list(zip(runs, totals, strict=True))
    return Share(
        points=[(x(total.tries), y(total.lucky / total.tries)) for total in totals],
        own=[(x(total.tries), y(run.lucky / run.tries)) for run, total in both],
        across=[Mark(x(so_far), f"{so_far:,}") for so_far in dict.fromkeys((0, tries // 2, tries))],
        up=[Mark(y(n / 10), f"{n * 10}%") for n in range(0, tenths + 1, 1 + (tenths > 6))],
        chance=Mark(y(odds.wins / odds.unseen), f"the true chance: {odds.wins} in {odds.unseen}"),
        even=Mark(y(float(even)), f"break even: {even.numerator} in {even.denominator}"),
        rows=[(tell(run), tell(total)) for run, total in both],
    )
