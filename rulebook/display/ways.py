"""A way of playing, set beside the sheet's: the questions, the nearest book, the differences."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rulebook.content.books import FACES, values_in
from rulebook.content.edition import Book, Edition, Passage, Reading, Ruling, Side
from rulebook.content.figures import figures
from rulebook.content.narration import names_in
from rulebook.display.chart import Chart, chart_of
from rulebook.display.layout import Layout, lay_out
from rulebook.display.stepper import Pane, pane
from rulebook.engine.steps import parting_step, steps_of


class Comparison(NamedTuple):
    side: Side
    panes: tuple[Pane, ...]
    books: list[Book]  # Those that are played so.
    chart: Chart | None


class Difference(NamedTuple):
    switch: Reading
    rule: Passage
    rulings: list[Ruling]
    comparisons: list[Comparison]


class Nearest(NamedTuple):
    books: list[Book]
    sheet: bool  # The sheet is as near as any of them.
    agreed: int
    differs: list[str]  # The points on which it differs, if just one is nearest.


def labels_of(edition: Edition, name: str) -> dict[str, str]:
    if name == FACES:
        return {faces: edition.about.faces[faces] for faces in edition.game.packs}
    return {side.value: side.label for side in edition.switches[name].sides}


def unusual(edition: Edition, chosen: Mapping[str, str]) -> dict[str, str]:
    values = values_in(edition.game)
    return {name: value for name, value in chosen.items() if value != values[name][0]}


def table_for(edition: Edition, name: str) -> Layout:
    """The moment before the ways part."""
    switch = edition.switches[name]
    record = switch.sides[0].record
    step = list(steps_of(record))[(switch.parting or 1) - 1]
    return lay_out(edition.game, step.table, names_in(record))


def nearest(edition: Edition, answers: Mapping[str, str]) -> Nearest:
    """Of books that agree equally often, the nearer shares more of what is unusual."""
    values, changed = values_in(edition.game), unusual(edition, answers)

    def agreed(settings: Mapping[str, str]) -> list[str]:
        return [name for name in answers if settings.get(name, values[name][0]) == answers[name]]

    def nearness(settings: Mapping[str, str]) -> tuple[int, int]:
        return len(agreed(settings)), len(changed.keys() & agreed(settings))

    best = max(nearness({}), *(nearness(book.settings) for book in edition.ways.values()))
    books = [book for book in edition.ways.values() if nearness(book.settings) == best]
    sheet = nearness({}) == best
    same = agreed(books[0].settings if books else {}) if len(books) + sheet == 1 else answers
    differs = [edition.about.points[name].lower() for name in answers if name not in same]
    return Nearest(books, sheet, best[0], differs)


def differences(edition: Edition, chosen: Mapping[str, str]) -> list[Difference]:
    return [
        _difference(edition, edition.switches[name], value)
        for name, value in unusual(edition, chosen).items()
        if name != FACES
    ]


def house_rules(edition: Edition) -> list[Difference]:
    return [
        _difference(edition, switch, *(side.value for side in switch.sides[1:]))
        for switch in edition.house_rules.values()
    ]


def _difference(edition: Edition, switch: Reading, *values: str) -> Difference:
    rulings = [r for r in edition.house_rulings if r.reading == switch.name]
    comparisons = [_compare(edition, switch, s) for s in switch.sides if s.value in values]
    return Difference(switch, edition.rules[switch.rule], rulings, comparisons)


def _compare(edition: Edition, switch: Reading, other: Side) -> Comparison:
    sides = (switch.sides[0], other)
    samples = figures(edition).readings.get(switch.name)
    return Comparison(
        other,
        tuple(_parting(edition, *sides)),
        [book for book in edition.ways.values() if book.readings.get(switch.name) == other.value],
        chart_of(edition, [samples[side.value] for side in sides]) if samples else None,
    )


def _parting(edition: Edition, a: Side, b: Side) -> Iterator[Pane]:
    number = parting_step(a.record, b.record) or 0
    for side in (a, b):
        step = list(steps_of(side.record))[: number + 1][-1]
        yield pane(edition, step, names_in(side.record), side.label)
