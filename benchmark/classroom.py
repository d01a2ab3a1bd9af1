"""Thirty players on the default server, each pressing twice a second for a minute."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from http.client import HTTPException
from pathlib import Path
from random import Random
from statistics import median, quantiles
from threading import Barrier
from time import monotonic, sleep

from benchmark.report import Row
from rulebook.engine import GAMES
from tests.support.player import Answer, Player, over_loopback
from tests.support.server import serving

PLAYERS, PRESSES, GAP = 30, 120, 0.5


@dataclass
class Pupil:
    answers: list[Answer] = field(default_factory=list)
    errors: int = 0
    miscounted: int = 0  # Moves lost or doubled.


def measure(data: Path) -> Iterator[Row]:
    with serving(data) as server, ThreadPoolExecutor(PLAYERS) as pool:
        pupils = list(
            pool.map(partial(_play, server.port, Barrier(PLAYERS, timeout=60)), range(PLAYERS))
        )
        status = Path(f"/proc/{server.process.pid}/status")
        peak = re.findall(r"VmHWM:\s*(\d+) kB", status.read_text()) if status.exists() else []
    answers = [answer for pupil in pupils for answer in pupil.answers]
    ms = [answer.seconds * 1000 for answer in answers]
    yield Row("a class: errors", sum(p.errors for p in pupils), 0, "", f"{len(answers):,} moves")
    yield Row("a class: moves lost or doubled", sum(p.miscounted for p in pupils), 0, "")
    slow = quantiles(ms, n=100)[-1]
    yield Row("a class: 99 in 100 answered within", slow, 250, "ms", f"median {median(ms):.1f} ms")
    for kilobytes in peak:  # Only Linux tells.
        yield Row("a class: the server's peak memory", int(kilobytes) * 1024 / 1e6, 150, "MB")
    largest = max(answer.size for answer in answers) / 1000
    yield Row("a class: the largest answer to a move", largest, 5, "KB", "with its headers")


def _play(port: int, all_seated: Barrier, number: int) -> Pupil:
    pupil, player, dice = Pupil(), Player(over_loopback(port)), Random(number)
    game = list(GAMES.values())[number % len(GAMES)]
    answered: dict[str, int] = {}
    player.start(game.slug)
    all_seated.wait()
    began = monotonic() + dice.random() * GAP
    for press in range(PRESSES):
        sleep(max(0, began + press * GAP - monotonic()))
        try:
            if not player.go_on:
                player.start(game.slug)
            calling = "data-judged" not in player.page
            answer = player.press(game.calls[0] if calling and dice.random() < 0.05 else "")
        except (OSError, HTTPException):
            pupil.errors += 1
            player.send = over_loopback(port)
            continue
        pupil.answers.append(answer)
        pupil.errors += answer.status != 200
        answered[player.url] = answered.get(player.url, 0) + (answer.status == 200)
    for url, presses in answered.items():
        player.open(url)
        pupil.miscounted += abs(player.position - presses)
    return pupil
