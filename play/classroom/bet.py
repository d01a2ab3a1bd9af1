"""The bet of Combination's rule 13, tried by the engine."""

from collections.abc import Iterator
from random import Random

from rulebook.engine.game import Game
from rulebook.engine.moves import Move, Verdict
from rulebook.engine.table import Seat, Table


def try_the_bet(game: Game, cards: int, tries: int, dice: Random) -> Iterator[tuple[bool, int]]:
    """Announce with only 1, 2 and 3 seen. Each try gives its luck, and the change in cards held."""
    *showing, _ = game.kinds
    rest = list(game.pack(cards))
    for card in showing:
        rest.remove(card)
    share, announcer = cards // len(game.kinds), len(game.kinds)
    for _ in range(tries):
        dice.shuffle(rest)
        hands = [tuple(rest[n * (share - 1) : (n + 1) * (share - 1)]) for n in range(len(showing))]
        seats = [Seat(hand, (card,)) for hand, card in zip(hands, showing, strict=True)]
        table = Table((*seats, Seat(tuple(rest[-share:]))), game.defaults, turn=announcer)
        after, events = game.play(table, Move(announcer, "announce"))
        yield any(e.verdict is Verdict.GOOD for e in events), after.seat(announcer).held - share
