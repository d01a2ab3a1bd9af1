"""Bots play on, a few games to a request. The games so far travel with the page."""

from collections.abc import Callable
from typing import NamedTuple

from pydantic import TypeAdapter

from play.bots.levels import STEADY
from play.bots.simulation import Simulated, Simulation
from rulebook.engine.game import Game
from rulebook.engine.table import Table

BATCH = 200  # Games asked for by one press.
MOST_GAMES = 2000
MOST_CARDS_TURNED = 1000  # In one game, so that no game can hold a request for long.


class Run(NamedTuple):
    """Games under our readings, and then under the table's own if those differ."""

    fresh: bool  # From fresh deals, and not from the table on view.
    wanted: int
    ways: list[list[Simulated]]

    @property
    def played(self) -> int:
        return min(map(len, self.ways), default=0)


RUN_JSON = TypeAdapter(Run)


def play_more(game: Game, table: Table, run: Run, pack: int, time_left: Callable[[], bool]) -> Run:
    """At least one more game each way, if any is wanted. `pack` is the size of a fresh deal."""
    laid = None if run.fresh else table
    to_try = [game.defaults] if table.readings == game.defaults else [game.defaults, table.readings]
    simulations = [
        Simulation(
            game, len(table.seats), pack, readings, STEADY, laid=laid, most_turns=MOST_CARDS_TURNED
        )
        for readings in to_try
    ]
    sound = len(run.ways) == len(simulations)
    ways = [games[: run.played] for games in run.ways] if sound else [[] for _ in simulations]
    for number in range(len(ways[0]), min(run.wanted, MOST_GAMES)):
        for games, simulation in zip(ways, simulations, strict=True):
            games.append(simulation.play(number))
        if not time_left():
            break
    return Run(run.fresh, min(run.wanted, MOST_GAMES), ways)
