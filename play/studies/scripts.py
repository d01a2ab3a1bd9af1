"""Scripted players, who play turn by turn so that the levels can be measured."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from play.bots.levels import Level
from play.bots.race import shuffle_and_deal
from play.solo.pressing import press
from play.solo.sitting import Sitting, sit_down
from rulebook.engine.game import Game
from rulebook.engine.record import Record

Script = Callable[[Sitting, Random], str | None]  # The call to make, if any.


class Visit(NamedTuple):
    won: bool
    presses: int


def attentive(sitting: Sitting, dice: Random) -> str | None:
    return next(iter(sitting.game.good_calls(sitting.table, sitting.seat)), None)


def silent(sitting: Sitting, dice: Random) -> str | None:
    return None


def shouting(call: str) -> Script:
    return lambda sitting, dice: call if sitting.at.new_card else None


def erring(sitting: Sitting, dice: Random) -> str | None:
    """Attentive, but with a false call on purpose on one card in ten."""
    on_purpose = sitting.at.new_card and dice.random() < 0.1
    return attentive(sitting, dice) or (sitting.game.calls[0] if on_purpose else None)


def visit(game: Game, players: int, cards: int, level: Level, script: Script, seed: int) -> Visit:
    """One game, to its first winner. A visitor who is out, with no centre to win, skips to it."""
    dice = Random(seed)
    start = shuffle_and_deal(game, players, cards, game.defaults, dice)
    sitting = sit_down(Record(game, start), level, seed).sitting
    presses = 0
    while not (sitting.closed or sitting.table.winners):
        presses += 1
        if sitting.may_finish and not sitting.table.centre:
            verb = "finish"
        else:
            verb = "next" if sitting.judged else script(sitting, dice) or sitting.go_on
        sitting = press(sitting, verb).sitting
    return Visit(sitting.seat in sitting.table.winners, presses)
