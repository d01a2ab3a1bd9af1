"""What “Why?” plays: the moves of one verdict, each from the table that it was made at."""

from collections.abc import Iterable
from typing import NamedTuple

from rulebook.content.narration import Names
from rulebook.engine.moves import Move
from rulebook.engine.steps import Step
from rulebook.engine.table import Table


class Replay(NamedTuple):
    game: str
    names: tuple[str, ...]
    nearest: int
    moves: tuple[tuple[Table, Move, str], ...]  # Each with any caption.


def replay_of(game: str, names: Names, nearest: int, steps: Iterable[tuple[Step, str]]) -> Replay:
    moves = tuple((step.before, step.move, said) for step, said in steps if step.move)
    return Replay(game, tuple(names), nearest, moves)
