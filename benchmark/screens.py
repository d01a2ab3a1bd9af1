"""Scripted screens at a shared table, which poll, time and retry as static/game/table.js does."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from threading import Event, RLock
from time import monotonic, sleep
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.player import Answer, Player, over_loopback

RETRY, PATIENCE = 0.5, 30  # Seconds.


class Press(NamedTuple):
    race: int
    seat: int
    verb: str
    ms: int
    at: float


Hand = Callable[["Screen"], tuple[str, int] | None]  # What to press on a new card, and how soon.


class Screen:
    def __init__(self, port: int, seat: int) -> None:
        self.port, self.seat, self.player = port, seat, Player(over_loopback(port))
        self.hand: Hand = lambda screen: None
        self.lag = 0.0  # Seconds added to a round trip, half of them each way.
        self.url = self.page = ""
        self.painted: dict[int, float] = {}  # By race.
        self.presses: list[Press] = []
        self.answered = 0  # Of those presses.
        self.resent = 0
        self.polls: list[Answer] = []
        self.closed, self._drawing = Event(), RLock()
        self._finger = ThreadPoolExecutor(1)  # A press never waits behind a poll.
        self._pressing: list[Future[None]] = []

    def told(self, name: str) -> str:
        return str(re.findall(rf'data-{name}="(\w+)"', self.page)[0])

    @property
    def faces(self) -> dict[int, str]:
        showing = re.findall(r'data-seat="(\d+)" data-card="(\w+)"', self.page)
        return {int(seat): card for seat, card in showing}

    @property
    def may_turn(self) -> bool:
        button = re.search(r'<button id="go"[^>]*>', self.page)
        return bool(button and "aria-disabled" not in button[0])

    @property
    def busy(self) -> bool:
        return any(press.at <= monotonic() for press in self.presses[self.answered :])

    def fields(self) -> dict[str, int]:
        with self._drawing:
            seen, race = int(self.told("seen")), int(self.told("race"))
            silent = int((monotonic() - self.painted[race]) * 1000)
        return {"seen": seen, "race": race, "silent": silent}

    def show(self, page: str) -> None:
        with self._drawing:
            self.page = page
            if (race := int(self.told("race"))) in self.painted:
                return
            self.painted[race] = now = monotonic()
            if self.told("phase") == "race" and (meant := self.hand(self)):
                self.presses.append(Press(race, self.seat, *meant, now + meant[1] / 1000))
                self._pressing.append(self._finger.submit(self._press, self.presses[-1]))

    def keep_polling(self) -> None:
        line = Player(over_loopback(self.port))
        line.cookies = self.player.cookies
        while not self.closed.is_set():
            began, asked, fields = monotonic(), self.page, self.fields()
            asks = not self.busy and fields["silent"] >= int(self.told("quiet"))
            path = f"/watched{self.url}poll/?{urlencode(fields)}"
            if asks and (answer := self._ask(line, path)):
                self.polls.append(answer)
                with self._drawing:
                    if answer.body and asked is self.page and not self.busy:
                        self.show(answer.text)
            self.closed.wait(began + int(self.told("poll")) / 1000 - monotonic())
        for press in self._pressing:
            press.result()

    def _press(self, press: Press) -> None:
        sleep(max(0, press.at - monotonic()))
        form = {"move": press.verb, "position": str(press.race), "ms": str(press.ms)}
        while not (answer := self._ask(self.player, self.url, form)):
            self.resent += 1
            if self.closed.wait(RETRY):
                return
        self.show(answer.text)
        self.answered += 1

    def _ask(self, line: Player, path: str, form: dict[str, str] | None = None) -> Answer | None:
        sleep(self.lag / 2)
        try:
            answer = line.ask(path, form, htmx=True)
        except (OSError, HTTPException):
            line.send = over_loopback(self.port)
            return None
        if answer.status == 503:
            return None
        if answer.status not in (200, 204):
            raise RuntimeError(f"A table answered {answer.status}.")
        sleep(self.lag / 2)
        return answer


def open_table(port: int, people: int, seed: int) -> list[Screen]:
    """Snap, with everybody in the waiting room."""
    host, *guests = screens = [Screen(port, seat) for seat in range(1, people + 1)]
    host.player.ask("/table/")
    form = {"game": "snap", "cards": "40", "seed": str(seed)}
    url = host.player.ask("/table/", form).header("Location")
    for guest in guests:
        guest.player.ask(url)
        guest.player.ask(url, {"name": ""})
    for screen in screens:
        screen.url = url
        screen.show(screen.player.ask(url).text)
    return screens


def start(table: list[Screen]) -> None:
    host = table[0]
    host.show(host.player.ask(host.url, {"move": "start"}, htmx=True).text)


@contextmanager
def polling(tables: list[list[Screen]]) -> Iterator[list[Screen]]:
    screens = [screen for table in tables for screen in table]
    with ThreadPoolExecutor(len(screens)) as pool:
        running = []
        try:
            for screen in screens:
                running.append(pool.submit(screen.keep_polling))
                sleep(0.037)  # Real screens do not poll in step.
            yield screens
        finally:
            for screen in screens:
                screen.closed.set()
            for each in running:
                each.result()


def wait_until(ready: Callable[[], bool]) -> None:
    gives_up = monotonic() + PATIENCE
    while not ready():
        if monotonic() > gives_up:
            raise TimeoutError("A table is stuck.")
        sleep(0.05)
