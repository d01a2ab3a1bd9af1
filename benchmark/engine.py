"""An engine move, against a step of RLCard's Uno."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random
from time import perf_counter

from rlcard.games.uno.game import UnoGame

from benchmark.report import Row, compare
from play.bots.levels import STEADY
from play.bots.race import deal
from play.bots.simulation import play_out
from rulebook.content import library
from rulebook.engine.game import Game
from rulebook.engine.record import MOST_MOVES, Record

GAMES = 100


def bots_record(game: Game, players: int, cards: int, moves: int, seed: int) -> Record:
    """Steady bots play to the first winner, or for so many moves."""
    dice = Random(seed)
    start = deal(game, players, cards, game.defaults, dice)
    played = play_out(game, game.start(start)[0], STEADY, start.leftwards(1), dice)
    made = []
    for move, table, _ in islice(played, moves):
        made.append(move)
        if table.winners:
            break
    return Record(game, start, tuple(made))


def measure() -> Iterator[Row]:
    for edition in library().editions.values():
        sizes = edition.about.table
        records = [
            bots_record(edition.game, sizes.players, sizes.cards, MOST_MOVES, n)
            for n in range(GAMES)
        ]
        name = f"an engine move in {edition.name}, against RLCard's Uno"
        yield compare(name, 1, partial(_our_move, records), _uno_step, rounds=25)


def _our_move(records: list[Record]) -> float:
    spent = 0.0
    for record in records:
        table, _ = record.game.start(record.start)
        for move in record.moves:
            began = perf_counter()
            table, _ = record.game.play(table, move)
            spent += perf_counter() - began
    return spent / sum(len(record.moves) for record in records)


def _uno_step() -> float:
    spent, steps, dice = 0.0, 0, Random(0)
    uno = UnoGame()
    uno.np_random.seed(0)
    for _ in range(GAMES):
        uno.init_game()
        while not uno.is_over():
            action = dice.choice(uno.get_legal_actions())
            began = perf_counter()
            uno.step(action)
            spent += perf_counter() - began
            steps += 1
    return spent / steps
