"""The rules of every game, and the record format: pure Python, with no Django or randomness."""

from rulebook.engine.combination import Combination
from rulebook.engine.game import Game
from rulebook.engine.snap import Snap

GAMES: dict[str, Game] = {game.slug: game for game in (Snap(), Combination())}
