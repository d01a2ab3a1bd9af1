from collections.abc import Callable
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    figure: float
    limit: float
    unit: str
    detail: str = ""

    @property
    def holds(self) -> bool:
        return self.figure <= self.limit

    def __str__(self) -> str:
        figure = f"{round(self.figure, 2):g} {self.unit}".strip() + (
            "" if self.holds else " (OVER)"
        )
        return f"| {self.measure} | {figure} | {self.limit:g} | {self.detail} |"


def compare(
    measure: str,
    limit: float,
    ours: Callable[[], float],
    yardstick: Callable[[], float],
    rounds: int,
) -> Row:
    """Each gives the seconds that it took. They take turns, so noise falls on both alike."""
    ours(), yardstick()
    pairs = [(ours(), yardstick()) for _ in range(rounds)]
    a, b = (median(seconds) * 1e6 for seconds in zip(*pairs, strict=True))
    ratio = median(own / other for own, other in pairs)
    return Row(measure, ratio, limit, "times", f"{a:,.1f} µs against {b:,.1f} µs")
