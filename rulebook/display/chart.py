"""The geometry of a reading's chart. templates/reading/chart.html draws it."""

from collections.abc import Sequence
from math import log10
from typing import NamedTuple

from rulebook.content.edition import Edition, Reading, Side
from rulebook.content.figures import conclusion, ending_label, figures, percent
from rulebook.content.files import Sample
from rulebook.content.narration import counted

LEFT, WIDTH = 22, 270  # The plot's place in a drawing 340 wide.


class Box(NamedTuple):
    letter: str
    sample: Sample
    xs: tuple[int, ...]  # Where each of the five percentiles falls.


class ShareBar(NamedTuple):
    letter: str
    ends: int
    low: int
    high: int
    share: str
    range: str


class Chart(NamedTuple):
    boxes: list[Box]
    ticks: list[tuple[int, str]]
    endings: list[tuple[str, list[ShareBar]]]
    conclusion: str


def chart(edition: Edition, reading: Reading, *sides: Side) -> Chart | None:
    """Of these sides, or else of both."""
    found = figures(edition).readings.get(reading.name)
    return chart_of(edition, [found[s.value] for s in sides or reading.sides]) if found else None


def chart_of(edition: Edition, samples: Sequence[Sample]) -> Chart:
    """For two rulesets, or just one."""
    lettered = dict(zip("AB", samples, strict=False))
    a, b = samples[0], samples[-1]
    longest = max(a.turns[-1], b.turns[-1], 10)
    unit = 10 ** int(log10(longest))
    tick = next(step for step in (unit // 2, unit, 2 * unit) if longest / step <= 5)
    top = -(-longest // tick) * tick

    def x(share: float) -> int:
        return LEFT + round(share * WIDTH)

    def bar(letter: str, ending: str) -> ShareBar:
        share, (low, high) = lettered[letter].share(ending), lettered[letter].share_range(ending)
        within = f"{low:.1%} to {high:.1%}"
        return ShareBar(letter, x(share), x(low), x(high), percent(share), within)

    kinds = sorted(a.endings | b.endings, key=lambda ending: -a.share(ending) - b.share(ending))
    return Chart(
        boxes=[
            Box(letter, sample, tuple(x(turns / top) for turns in sample.turns))
            for letter, sample in lettered.items()
        ],
        ticks=[(x(turns / top), f"{turns:,}") for turns in range(0, top + 1, tick)],
        endings=[(ending_label(edition, e), [bar(each, e) for each in lettered]) for e in kinds],
        conclusion=conclusion(edition, a, b)
        if samples[1:]
        else f"A typical game turns {counted(a.median, 'card')}.",
    )
