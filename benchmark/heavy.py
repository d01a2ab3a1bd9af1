"""One player's presses, while four others ask for the most work that a request can."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import sleep

from benchmark.records import long_record
from benchmark.report import Time
from rulebook.engine.record import MOST_MOVES
from tests.support.player import Player, over_loopback
from tests.support.server import serving

OTHERS = 4


def measure(data: Path) -> Iterator[Time]:
    text = long_record(MOST_MOVES).to_toml()

    def upload(other: Player) -> bool:
        other.ask("/replay/")
        return other.ask("/replay/", {"text": text}).status == 302

    def simulate(other: Player) -> bool:
        pages = [other.ask("/try/combination/?tool=usually&usually=deals") for _ in range(3)]
        return all('id="more-games"' in page.text for page in pages)

    with serving(data) as server:
        for name, work in (("uploads of 20,000 moves", upload), ("simulations", simulate)):
            seconds = _presses_during(server.port, work)
            measure = f"the slowest press during four {name}"
            yield Time(measure, max(seconds), f"{len(seconds)} presses")


def _presses_during(port: int, work: Callable[[Player], bool]) -> list[float]:
    player, seconds = Player(over_loopback(port)), []
    player.start("combination", cards="48")
    with ThreadPoolExecutor(OTHERS) as pool:
        others = [pool.submit(work, Player(over_loopback(port))) for _ in range(OTHERS)]
        while not all(other.done() for other in others):
            before = player.position
            seconds.append(player.press().seconds)
            if player.position != before + 1:
                raise RuntimeError("A press made no move, so its time would mean nothing.")
            sleep(0.1)
    if not all(other.result() for other in others):
        raise RuntimeError("The heavy work was refused, so the times would mean nothing.")
    return seconds
