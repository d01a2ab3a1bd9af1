"""Forty pupils and a board: they play the deal, answer everything, and poll all the while."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from random import Random
from statistics import median
from time import sleep

from benchmark.report import Row, Time, slowest_of_99
from tests.support.classes import answer_at_random, join, open_class
from tests.support.player import Answer, Player, over_loopback
from tests.support.server import serving

PUPILS, DEAL_PRESSES = 40, 10


def measure(data: Path) -> Iterator[Row | Time]:
    seconds: list[float] = []
    with serving(data) as server, ThreadPoolExecutor(PUPILS) as pool:
        teacher, *pupils = (Player(over_loopback(server.port)) for _ in range(PUPILS + 1))
        room = open_class(teacher)
        list(pool.map(join, pupils, [room] * PUPILS))
        for activity in ("deal", "puzzles", "bet", "editor"):
            teacher.ask(f"{room}board/", {"go": activity})
            working = [
                pool.submit(_work, p, room, activity, Random(n)) for n, p in enumerate(pupils)
            ]
            while wait(working, timeout=2).not_done:
                _checked(teacher.ask(f"{room}board/", htmx=True), 200)
            seconds += [press for pupil in working for press in pupil.result()]
            teacher.ask(f"{room}board/", {"reveal": activity})
        board = teacher.ask(f"{room}board/")
    (finished,) = re.findall(r"<b>(\d+)</b> of \d+ finished", board.text)
    yield Row("a class: pupils whose answers were lost", PUPILS - int(finished), 0, "")
    detail = f"{len(seconds):,} presses, median {median(seconds) * 1000:.1f} ms"
    yield Time("a class: 99 in 100 presses within", slowest_of_99(seconds), detail)


def _work(pupil: Player, room: str, activity: str, dice: Random) -> list[float]:
    """A press a second, and a poll every two."""
    seconds: list[float] = []
    sleep(dice.random())
    if activity == "deal":
        pupil.open(pupil.ask(room, {"question": "deal"}).header("Location"))
    while len(seconds) < DEAL_PRESSES:
        sleep(0.5 + dice.random())
        if len(seconds) % 2:
            _checked(pupil.ask(f"{room}follow/?at={activity}", htmx=True), 204)
        if activity == "deal":
            seconds.append(_checked(pupil.press(), 200).seconds)
        elif took := answer_at_random(pupil, room, dice):
            seconds.append(took)
        else:
            break
    return seconds


def _checked(answer: Answer, status: int) -> Answer:
    if answer.status != status:
        raise RuntimeError("A request failed, so its time would mean nothing.")
    return answer
