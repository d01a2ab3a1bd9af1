"""A record as steps: the start, then one for each move."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rulebook.engine.game import Game
from rulebook.engine.moves import Event, Events, Move
from rulebook.engine.record import Record, RefusedMove
from rulebook.engine.table import Table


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


def parting_step(a: Record, b: Record) -> int | None:
    """The first step at which someone watching could tell the two records apart."""
    pairs = zip_longest(*((step.outwardly for step in steps_of(record)) for record in (a, b)))
    return next((n for n, (one, other) in enumerate(pairs) if one != other), None)
