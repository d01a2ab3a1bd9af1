import json
from collections import Counter
from statistics import median
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import trange

from play.bots.levels import SIMULATED_LEVELS
from play.bots.simulation import Simulation
from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from rulebook.engine.reader import read_readings
from rulebook.engine.table import MOST_SEATS
from rulebook.text.toml_text import BadRecord


class Command(BaseCommand):
    help = "Let equal bots play many games, and count how they go."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", type=str.lower, choices=GAMES)
        parser.add_argument("--players", type=int, metavar="N", help="default: as on the site")
        parser.add_argument("--cards", type=int, metavar="N", help="default: as on the site")
        parser.add_argument("--faces", type=str.lower, default="", help="which pack to deal")
        parser.add_argument("--games", type=int, default=1000, metavar="N")
        parser.add_argument("--seed", type=int, default=0, metavar="N")
        parser.add_argument("--reading", action="append", default=[], metavar="NAME=VALUE")
        parser.add_argument("--level", type=str.lower, choices=SIMULATED_LEVELS, default="steady")
        parser.add_argument("--to-end", action="store_true", help="play on past the first winner")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, games: int, **options: Any) -> None:
        simulation = _simulation(options)
        if games < 1:
            raise CommandError("--games must be at least 1.")
        outcomes = [
            simulation.play(n) for n in trange(games, disable=None, leave=False, unit="game")
        ]
        endings = dict(Counter(outcome.ending for outcome in outcomes).most_common())
        moves, turns = sum(o.moves for o in outcomes), median(o.turns for o in outcomes)
        if options["json"]:
            report = {"games": games, "moves": moves, "median_turns": turns, "endings": endings}
            self.stdout.write(json.dumps(report))
            return
        table = f"{simulation.players} {simulation.level.name} bots, {simulation.cards} cards"
        self.stdout.write(f"{games:,} games, {table}: {moves:,} moves in all.")
        self.stdout.write(f"The median game turned {turns:g} cards.")
        for ending, count in endings.items():
            self.stdout.write(f"  {ending:<12}{count:>8,}{count / games:>8.1%}")


def _simulation(options: dict[str, Any]) -> Simulation:
    game, sizes = GAMES[options["game"]], edition_of(options["game"]).about.table
    players = sizes.players if options["players"] is None else options["players"]
    cards = sizes.cards if options["cards"] is None else options["cards"]
    if not game.fewest_seats <= players <= MOST_SEATS:
        raise CommandError(f"--players must be from {game.fewest_seats} to {MOST_SEATS}.")
    if (faces := options["faces"]) and faces not in game.packs:
        known = f"Use: {', '.join(game.packs)}." if game.packs else "This game has only one."
        raise CommandError(f"--faces: there is no such pack. {known}")
    most = len(game.packs[faces]) if faces else game.largest_pack
    if cards % 4 or not players <= cards <= most:
        raise CommandError(
            f"--cards must be a multiple of 4, at most {most}, "
            "and enough to give every player a card."
        )
    chosen = [written.partition("=") for written in options["reading"]]
    if not all(equals for _, equals, _ in chosen):
        raise CommandError(f"--reading takes NAME=VALUE. The names: {', '.join(game.switches)}.")
    try:
        readings = read_readings(game, [(name, value) for name, _, value in chosen])
    except BadRecord as error:
        raise CommandError(f"--reading: {error}") from None
    level = SIMULATED_LEVELS[options["level"]]
    return Simulation(
        game, players, cards, readings, level, options["to_end"], options["seed"], faces=faces
    )
