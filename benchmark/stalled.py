"""One player's presses, while thirty tablets have stopped half way through sending a form."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from time import sleep

from benchmark.report import Row, compare
from tests.support.player import Player, over_loopback
from tests.support.server import serving

STALLED, PRESSES = 30, 20


def measure(data: Path) -> Iterator[Row]:
    name = f"a press beside {STALLED} stalled uploads, against one alone"
    with serving(data) as server:
        beside, alone = (partial(_press_beside, server.port, n) for n in (STALLED, 0))
        try:
            yield compare(name, 2, beside, alone, 7)
        except TimeoutError:
            yield Row(name, float("inf"), 2, "times", "the site hung")


def _press_beside(port: int, stalled: int) -> float:
    player = Player(over_loopback(port))
    player.start("combination", cards="48", seed="1882")
    half_an_upload = (
        "POST /replay/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Cookie: csrftoken={player.cookies['csrftoken'].value}\r\n"  # Else its body is not read.
        "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 2000\r\n\r\n"
    ) + "text=".ljust(1000, "a")
    with ExitStack() as tablets:
        for _ in range(stalled):
            tablet = tablets.enter_context(socket.create_connection(("127.0.0.1", port)))
            tablet.sendall(half_an_upload.encode())
        sleep(0.2)  # For the server to take these up, or to let the last round's go.
        seconds = [player.press().seconds for _ in range(PRESSES)]
    if player.position != PRESSES:
        raise RuntimeError("A press made no move, so its time would mean nothing.")
    return median(seconds)
