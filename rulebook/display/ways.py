"""A ruleset, set beside the sheet's: the questions, the nearest book, the differences."""

from collections.abc import Mapping
from typing import NamedTuple

from rulebook.content.edition import Book, Edition, Passage, Reading, Side
from rulebook.content.narration import names_in
from rulebook.content.ruleset import Ruleset
from rulebook.display.chart import Chart, chart
from rulebook.display.layout import Layout, lay_out
from rulebook.display.panes import Pane, side_by_side
from rulebook.engine.steps import parting_step


class Comparison(NamedTuple):
    panes: list[Pane]
    books: list[Book]  # Those that are played so.
    chart: Chart | None


class Difference(NamedTuple):
    switch: Reading
    rule: Passage
    comparisons: list[Comparison]


class Nearest(NamedTuple):
    books: list[Book]
    sheet: bool  # The sheet is as near as any of them.
    agreed: int
    differs: list[str]  # The points on which it differs, if just one is nearest.


def table_for(edition: Edition, name: str) -> Layout:
    """The moment before its sides part."""
    switch = edition.switches[name]
    ours, number = switch.sides[0], (switch.parting or 1) - 1
    return lay_out(edition.game, ours.steps[number].table, names_in(ours.record))


def nearest(ruleset: Ruleset) -> Nearest:
    """Of books that agree equally often, the nearer shares more of what is unusual."""
    edition, asked = ruleset.edition, ruleset.edition.about.questions

    def agreed(values: Mapping[str, str]) -> list[str]:
        theirs = Ruleset.of(edition, values).values
        return [name for name in asked if theirs[name] == ruleset.values[name]]

    def nearness(values: Mapping[str, str]) -> tuple[int, int]:
        return len(agreed(values)), len(ruleset.fields.keys() & agreed(values))

    best = max(nearness({}), *(nearness(book.values) for book in edition.ways.values()))
    books = [book for book in edition.ways.values() if nearness(book.values) == best]
    sheet = nearness({}) == best
    same = agreed(books[0].values if books else {}) if len(books) + sheet == 1 else asked
    differs = [edition.about.points[name].lower() for name in asked if name not in same]
    return Nearest(books, sheet, best[0], differs)


def difference(edition: Edition, switch: Reading, *sides: Side) -> Difference:
    comparisons = [_compare(edition, switch, side) for side in sides]
    return Difference(switch, edition.rules[switch.rule], comparisons)


def _compare(edition: Edition, switch: Reading, other: Side) -> Comparison:
    ours = switch.sides[0]
    return Comparison(
        side_by_side(edition, (ours, other), parting_step(ours.steps, other.steps) or 0),
        [book for book in edition.ways.values() if book.values.get(switch.name) == other.value],
        chart(edition, switch, ours, other),
    )
