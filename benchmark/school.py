"""Two hundred pupils open one link at once, under a Mac's limit on open files, and then play.

Then the crowd grows and shrinks, to find the most whom the server can answer promptly.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import cycle
from math import sqrt
from pathlib import Path
from random import Random
from statistics import median
from threading import Barrier
from time import monotonic, sleep

from benchmark.report import Row, Time, slowest_of_99
from benchmark.yardsticks import minimal_address
from rulebook.engine import GAMES
from tests.support.player import Answer, Player, over_loopback
from tests.support.server import Server, serving

PUPILS, CONNECTIONS, LESSON = 200, 6, 8  # The last in seconds, as are the next two.
PROMPT, TRIAL = 0.15, 4
FEWEST, MOST, HALVINGS = 25, 1600, 6  # So a capacity is found to within 7 in 100.


class Pupil:
    def __init__(self, port: int, number: int) -> None:
        self.port, self.dice = port, Random(number)
        self.game = list(GAMES.values())[number % len(GAMES)]
        self.lines = [over_loopback(port) for _ in range(CONNECTIONS)]  # As a browser has.
        self.player = Player(self.lines[0])
        self.answered: Counter[str] = Counter()
        self.errors = self.largest = 0

    def sit(self, together: Barrier) -> float:
        together.wait()
        began, player = monotonic(), self.player
        page = player.ask(f"/play/?game={self.game.slug}&seed=1882").text
        files = re.findall(r'"(/static/[^"]+)"', page)
        for line, file in zip(cycle(self.lines), dict.fromkeys(files)):
            self.errors += line("GET", file, {"Accept-Encoding": "gzip"}, b"").status != 200
        started = player.ask("/play/", {"game": self.game.slug, "seed": "1882"})
        player.open(started.header("Location"))
        return monotonic() - began

    def press(self) -> Answer:
        if not self.player.go_on:
            self.player.start(self.game.slug)
        calling = 'data-phase="race"' in self.player.page and self.dice.random() < 0.05
        answer = self.player.press(self.game.calls[0] if calling else "")
        self.answered[self.player.url] += answer.status == 200
        self.largest = max(self.largest, answer.size)
        return answer

    def minimal(self) -> Answer:
        return self.player.ask(minimal_address(self.player.url), {}, htmx=True)

    def miscounted(self) -> int:
        """Moves lost or doubled."""
        wrong = 0
        for url, presses in self.answered.items():
            self.player.open(url)
            wrong += abs(self.player.position - presses)
        return wrong


Act = Callable[[Pupil], Answer]


def measure(data: Path) -> Iterator[Row | Time]:
    site = serving(data, ulimit="-Sn 256", DJANGO_SETTINGS_MODULE="benchmark.settings")
    with site as server, ThreadPoolExecutor(PUPILS) as pool:
        pupils, together = [Pupil(server.port, n) for n in range(PUPILS)], Barrier(PUPILS)
        seated = max(pool.map(lambda pupil: pupil.sit(together), pupils))
        seconds = _waits(pool, pupils, Pupil.press, PUPILS, LESSON)
        held, resident = _megabytes(server, "Pss"), _megabytes(server, "Rss")
        ours, least = (_capacity(pool, pupils, act) for act in (Pupil.press, Pupil.minimal))
        miscounted = sum(pool.map(Pupil.miscounted, pupils))
    presses = sum(pupil.answered.total() for pupil in pupils)
    yield Time("a school: all have a game within", seated)
    yield Row("a school: errors", sum(p.errors for p in pupils), 0, "", f"{presses:,} presses")
    yield Row("a school: moves lost or doubled", miscounted, 0, "")
    usual = f"median {median(seconds) * 1000:.1f} ms"
    yield Time("a school: 99 in 100 presses within", slowest_of_99(seconds), usual)
    share, detail = 100 * ours / max(least, 1), f"{ours} pupils against {least}"
    yield Row("a school: capacity, against the minimal POST's", share, 33, "%", detail, least=True)
    yield Row("a school: the server's memory", held, 200, "MB", f"{resident:.0f} MB by Rss")
    largest = max(pupil.largest for pupil in pupils) / 1000
    yield Row("a school: the largest answer to a press", largest, 5, "KB", "with its headers")


def _capacity(pool: ThreadPoolExecutor, pupils: list[Pupil], act: Act) -> int:
    """The largest crowd tried for whom 99 in 100 came promptly; or 0, if none was."""
    low, high, held = FEWEST, MOST, 0
    for _ in range(HALVINGS):
        crowd = round(sqrt(low * high))
        if slowest_of_99(_waits(pool, pupils, act, crowd, TRIAL)) <= PROMPT:
            low = held = crowd
        else:
            high = crowd
    return held


def _waits(
    pool: ThreadPoolExecutor, pupils: list[Pupil], act: Act, crowd: int, seconds: int
) -> list[float]:
    """The presses of a crowd, at one a second each. Past our own number, pupils press oftener.

    Each wait runs from when its press was due, so a queue cannot hide by slowing the presses.
    """
    present, began = pupils[:crowd], monotonic() + 0.2
    gap = len(present) / crowd

    def attend(pupil: Pupil) -> list[float]:
        due, waits = began + pupil.dice.random() * gap, []
        while due < began + seconds:
            sleep(max(0, due - monotonic()))
            if monotonic() < began + seconds + PROMPT:  # After that, it is late though unsent.
                try:
                    pupil.errors += act(pupil).status != 200
                except (OSError, HTTPException):
                    pupil.errors += 1
                    pupil.player.send = over_loopback(pupil.port)
            waits.append(monotonic() - due)
            due += gap
        return waits

    return [wait for waits in pool.map(attend, present) for wait in waits]


def _megabytes(server: Server, kind: str) -> float:
    """Rss counts a page once for each process that shares it, and Pss once in all."""
    totals = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in server.pids)
    return sum(map(int, re.findall(rf"^{kind}:\s*(\d+) kB", totals, re.MULTILINE))) * 1024 / 1e6
