from itertools import cycle, islice
from random import Random

from play.bots.levels import STEADY
from play.bots.race import shuffle_and_deal
from play.bots.simulation import play_out
from rulebook.engine import GAMES
from rulebook.engine.moves import Move
from rulebook.engine.record import Record
from rulebook.engine.table import Seat, Table


def played_record(moves: int) -> Record:
    """Steady bots play Combination with the largest pack."""
    game, dice = GAMES["combination"], Random(0)
    start = shuffle_and_deal(game, 4, game.largest_pack, game.defaults, dice)
    played = play_out(game, game.start(start)[0], STEADY, start.leftwards(1), dice)
    return Record(game, start, tuple(made.move for made in islice(played, moves)))


def long_record(moves: int) -> Record:
    """Two seats turn 208 cards of Snap, and never call."""
    game = GAMES["snap"]
    hand = tuple(islice(cycle(game.kinds), 104))
    start = Table((Seat(hand), Seat(hand[::-1])), game.defaults | {"shuffle": "never"})
    return Record(game, start, tuple(Move(n % 2 + 1, "turn") for n in range(moves)))
