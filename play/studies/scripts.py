"""Scripted visitors, who play turn by turn so that the levels can be measured."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from play.bots.levels import Level
from play.bots.race import deal
from play.solo.pressing import Solo
from play.solo.snapshot import VISITOR
from rulebook.engine.game import Game
from rulebook.engine.record import Record

Script = Callable[[Solo, Random], str | None]  # The call to make, if any.


class Visit(NamedTuple):
    won: bool
    presses: int


def attentive(solo: Solo, dice: Random) -> str | None:
    return next(iter(solo.game.good_calls(solo.table, VISITOR)), None)


def silent(solo: Solo, dice: Random) -> str | None:
    return None


def shouting(call: str) -> Script:
    return lambda solo, dice: call if solo.at.new_card else None


def erring(solo: Solo, dice: Random) -> str | None:
    """Attentive, but with a false call on purpose on one card in ten."""
    on_purpose = solo.at.new_card and dice.random() < 0.1
    return attentive(solo, dice) or (solo.game.calls[0] if on_purpose else None)


def visit(game: Game, players: int, cards: int, level: Level, visitor: Script, seed: int) -> Visit:
    """One game, to its first winner. A visitor who is out, with no centre to win, skips to it."""
    dice = Random(seed)
    start = deal(game, players, cards, game.defaults, dice)
    solo = Solo.sit_down(Record(game, start), level, seed)
    presses = 0
    while not (solo.closed or solo.table.winners):
        presses += 1
        if solo.may_finish and not solo.table.centre:
            solo.press("finish")
        else:
            solo.press("next" if solo.judged else visitor(solo, dice) or solo.go_on)
    return Visit(VISITOR in solo.table.winners, presses)
