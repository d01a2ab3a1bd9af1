"""What the workbench shows. Here every card is face up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import urlencode

from play.bots.simulation import Simulated
from play.game.laid import Laid
from play.studies.trials import sum_up
from play.workbench.playing_on import BATCH, MOST_CARDS_TURNED, MOST_GAMES, RUN_JSON, Run
from rulebook.content.edition import Edition, Reading, Side
from rulebook.content.figures import percent
from rulebook.content.narration import names_in
from rulebook.display.chart import Chart, chart_of
from rulebook.display.lines import Told, tell_with_rule
from rulebook.display.stepper import Shown, pane, show_panes
from rulebook.engine.address import Fields, fields_of, query_of
from rulebook.engine.moves import Refused
from rulebook.engine.steps import Step, step_after
from rulebook.engine.table import MOST_SEATS, Card, Cards, Table

LONGEST_ADDRESS = 4000
TOOLS = {
    "moves": "Make moves",
    "lay": "Lay a table",
    "readings": "Read it another way",
    "usually": "What usually happens?",
}


class Heap(NamedTuple):
    label: str
    place: str  # As a deed names it.
    cards: Cards


class SeatRow(NamedTuple):
    number: int
    name: str
    to_play: bool
    heaps: tuple[Heap, ...]
    verbs: tuple[tuple[str, str], ...]  # Each with its label.


class Switch(NamedTuple):
    reading: Reading
    chosen: str
    other: Side
    matters: bool  # The other way would have changed what has just happened.


@dataclass(frozen=True)
class Workbench:
    shown: Shown
    why_over: tuple[Told, ...]  # If that has not just been said.
    seats: tuple[SeatRow, ...]
    centre: Heap | None
    switches: tuple[Switch, ...]
    both: Switch | None
    waiting: int  # Moves after one that is refused.
    may_add_seat: bool
    may_remove_seat: bool


class Odds(NamedTuple):
    run: Run
    games: str  # The run, to travel with the page.
    may_add: bool
    chart: Chart
    wins: list[tuple[str, list[str]]]  # For each seat, its share of the games each way.


@dataclass(frozen=True)
class Page:
    edition: Edition
    bench: Laid
    view: Workbench
    problems: tuple[str, ...]
    tool: str
    card: Card  # The one picked to put down.
    fields: Fields  # Every form carries them.
    link: str  # Nothing, if it would be too long.
    odds: Odds | None

    tools, batch, most_turned = TOOLS, BATCH, MOST_CARDS_TURNED

    @property
    def method(self) -> str:
        """A form spells out commas, so it outgrows an address sooner than the link does."""
        return "get" if len(urlencode(self.fields)) < LONGEST_ADDRESS - 500 else "post"

    @property
    def so_far(self) -> str:
        return query_of(fields_of(self.bench.so_far))

    @property
    def playable(self) -> bool:
        return self.view.shown.panes[0].playable and not self.bench.bare

    @property
    def changed(self) -> bool:
        return self.bench.step.table.readings != self.edition.game.defaults

    @property
    def pack_size(self) -> int:
        return pack_size(self.edition, self.bench.step.table)


def pack_size(edition: Edition, table: Table) -> int:
    """A fresh deal is of these very cards, if they make one of our packs."""
    count = len(table.cards)
    ours = count >= len(table.seats) and sorted(edition.game.pack(count)) == sorted(table.cards)
    return count if ours else edition.about.table.cards


def workbench_of(edition: Edition, bench: Laid, both: str) -> Workbench:
    game, step, table, names = edition.game, bench.step, bench.step.table, names_in(bench.record)
    switches = {
        name: Switch(
            reading,
            table.readings[name],
            next(side for side in reading.sides if side.value != table.readings[name]),
            not bench.bare and _another_way(bench, name).outwardly != step.outwardly,
        )
        for name, reading in edition.readings.items()
    }
    panes = [pane(edition, step, names)]
    if compared := None if bench.bare else switches.get(both):
        ours = next(side for side in compared.reading.sides if side is not compared.other)
        panes = [
            replace(panes[0], label=ours.label),
            pane(edition, _another_way(bench, both), names, compared.other.label),
        ]
    earlier = (event for each in bench.steps[: bench.number] for event in each.events)
    over = [e for e in earlier if e.kind in game.conclusions] if table.ending else []
    return Workbench(
        shown=show_panes(edition, *panes),
        why_over=tuple(tell_with_rule(edition, event, names) for event in over),
        seats=tuple(_row(edition, bench, seat, names[seat - 1]) for seat in table.leftwards(1)),
        centre=Heap("Centre, bottom first", "centre", table.centre) if game.has_centre else None,
        switches=tuple(switches.values()),
        both=compared,
        waiting=len(bench.record.moves) - bench.last if step.refusal else 0,
        may_add_seat=len(table.seats) < MOST_SEATS,
        may_remove_seat=len(table.seats) > game.fewest_seats,
    )


def odds_of(edition: Edition, bench: Laid, run: Run) -> Odds:
    def share(games: Sequence[Simulated], seat: int) -> str:
        return percent(sum(seat in game.winners for game in games) / len(games))

    names = enumerate(names_in(bench.record), 1)
    wins = [(name, [share(games, seat) for games in run.ways]) for seat, name in names]
    chart = chart_of(edition, [sum_up(games) for games in run.ways])
    return Odds(run, RUN_JSON.dump_json(run).decode(), run.wanted < MOST_GAMES, chart, wins)


def _another_way(bench: Laid, reading: str) -> Step:
    """What has just happened, had this one reading been the other way."""
    game, readings = bench.record.game, dict(bench.step.table.readings)
    readings[reading] = next(way for way in game.readings[reading] if way != readings[reading])
    if not bench.number:
        table, events = game.start(bench.record.start._replace(readings=readings))
        return Step(table, table, events)
    before = bench.step.before._replace(readings=readings)
    try:
        return step_after(game, before, bench.record.moves[bench.number - 1])
    except Refused as refused:
        return Step(before, before, (), refused.why)


def _row(edition: Edition, bench: Laid, number: int, name: str) -> SeatRow:
    game, table, seat = edition.game, bench.step.table, bench.step.table.seat(number)
    verbs = [(verb, edition.wording.verbs[verb].label) for verb in (*game.turns, *game.calls)]
    verbs.append(("shuffle", "Shuffle"))
    if table.dealing:
        verbs.append(("deal", "Deal"))
    heaps = (
        Heap("Hand, top first", f"{number} hand", seat.hand),
        Heap("Pile, top last", f"{number} pile", seat.pile),
    )
    turn = bench.record.start.turn if table.ending and not bench.number else table.turn
    return SeatRow(number, name, number == turn, heaps, tuple(verbs))
