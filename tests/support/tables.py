"""Tables drawn as text. A seat is "HAND | PILE": the hand top first, the pile as turned."""

from dataclasses import replace
from typing import NamedTuple

import pytest

from rulebook.engine.moves import Events
from rulebook.engine.reader import read_move, record_from
from rulebook.engine.record import RefusedMove
from rulebook.engine.table import Table


def snap(*seats, **more):
    return _record("snap", seats, **more)


def combination(*seats, **more):
    return _record("combination", seats, **more)


def _record(game, seats, turn=1, centre=None, pack="", **readings):
    drawn = [seat.partition("|") for seat in seats]
    data = {
        "format": 1,
        "game": game,
        "turn": turn,
        "pack": pack.split(),
        "seats": [{"hand": hand.split(), "pile": pile.split()} for hand, _, pile in drawn],
    }
    data["readings"] = {name.replace("_", "-"): value for name, value in readings.items()}
    return record_from(data | ({"centre": centre.split()} if centre else {}))


def with_moves(record, moves):
    written = [move for move in moves.split(",") if move.strip()]
    return replace(record, moves=tuple(read_move(record.game, move, 0) for move in written))


class After(NamedTuple):
    table: Table
    events: Events  # Those of the last move.

    @property
    def seats(self):
        return [" ".join([*seat.hand, "|", *seat.pile]) for seat in self.table.seats]

    @property
    def centre(self):
        return " ".join(self.table.centre)

    @property
    def kinds(self):
        return [event.kind for event in self.events]

    @property
    def result(self):
        return self.table.ending, self.table.winners


def play(record, moves=""):
    *_, last = with_moves(record, moves).replay()
    return After(*last)


def refusal(record, moves):
    """Why the last of these moves is refused."""
    record = with_moves(record, moves)
    with pytest.raises(RefusedMove) as refused:
        list(record.replay())
    assert refused.value.number == len(record.moves)
    return refused.value.why.kind
