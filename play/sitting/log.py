"""The log of a game. It never gives away what a player has still to spot."""

from collections.abc import Iterable
from dataclasses import replace

from play.bots.race import Made
from play.sitting.snapshot import Log
from rulebook.engine.game import Game
from rulebook.engine.moves import Event, Events

LOG_LINES = 8


def in_the_open(game: Game, events: Iterable[Event]) -> Events:
    return tuple(event for event in events if event.kind not in game.to_spot)


def write(game: Game, log: Log, moves: Iterable[Made], closed: bool) -> tuple[Log, Events]:
    """The log after these moves, and all that it has newly said."""
    said: list[Event] = []
    unspoken = log.unspoken
    for made in moves:
        said += [*unspoken, *in_the_open(game, made.events)]
        unspoken = tuple(event for event in made.events if event.kind in game.to_spot)
        if made.move.verb != "turn":  # No race follows.
            said, unspoken = [*said, *unspoken], ()
    if closed:
        said, unspoken = [*said, *unspoken], ()
    return extend(game, replace(log, unspoken=unspoken), tuple(said)), tuple(said)


def extend(game: Game, log: Log, said: Events) -> Log:
    conclusions = tuple(event for event in said if event.kind in game.conclusions)
    return Log((log.latest + said)[-LOG_LINES:], log.unspoken, log.conclusions + conclusions)
