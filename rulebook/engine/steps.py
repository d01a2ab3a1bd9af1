"""A record as steps: the start, then one for each move."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple

from rulebook.engine import GAMES
from rulebook.engine.game import Game
from rulebook.engine.moves import Event, Events, Move
from rulebook.engine.record import Record, RefusedMove
from rulebook.engine.shifts import Shifter
from rulebook.engine.table import Cards, Table


class Step(NamedTuple):
    before: Table
    table: Table
    events: Events
    refusal: Event | None = None  # The move was not allowed, so this is the last step.
    move: Move | None = None

    @property
    def outwardly(self) -> object:
        """All that someone watching could tell."""
        table = self.table
        cards = [(seat.hand, seat.pile) for seat in table.seats]
        turn = None if table.ending else table.turn
        return cards, table.centre, turn, table.ending, table.winners, bool(self.refusal)


class Beat(NamedTuple):
    """One thing that happens. Until a move's last beat, only the cards of its table change."""

    event: Event
    before: Table
    table: Table
    lifted: Mapping[int, Cards]  # The cards left in the air, by the place that they are above.


def beats_of(step: Step) -> list[Beat]:
    """One for each event; or for each of its parts, if it does several things."""
    cards, beats = Shifter(step.before), []
    for whole in step.events:
        for event in GAMES[whole.rule.rpartition("-")[0]].parts_of(cards.table, whole):
            before = cards.table
            for shift in event.shifts:
                cards.move(shift.source, shift.target, shift.count, shift.at)
            beats.append(Beat(event, before, cards.table, cards.lifted))
    return beats[:-1] + [last._replace(table=step.table) for last in beats[-1:]]


def step_after(game: Game, table: Table, move: Move) -> Step:
    return Step(table, *game.play(table, move), move=move)


def steps_of(record: Record) -> Iterator[Step]:
    before = None
    try:
        for move, (table, events) in zip((None, *record.moves), record.replay(), strict=True):
            yield Step(before or table, table, events, move=move)
            before = table
    except RefusedMove as refused:
        assert before
        yield Step(before, before, (), refused.why)


def parting_step(a: Iterable[Step], b: Iterable[Step]) -> int | None:
    """The first step at which someone watching could tell the two games apart."""
    pairs = zip_longest(*((step.outwardly for step in steps) for steps in (a, b)))
    return next((n for n, (one, other) in enumerate(pairs) if one != other), None)
