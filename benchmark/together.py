"""Shared tables: who wins a race, what a poll costs, how a card travels, and what a kill loses."""

import os
import signal
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from difflib import ndiff
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from threading import Event
from time import monotonic, sleep
from urllib.parse import urlencode

from django.conf import settings
from django.db import transaction

from benchmark.report import Row, compare
from benchmark.screens import Screen, open_table, polling, start, wait_until
from play.game.starting import begin
from play.models import SharedTable
from play.storage.opening import whole_record
from play.storage.saving import Visitor
from play.timings import TURN_MS
from play.together.party import holding
from rulebook.content.library import edition_of
from rulebook.engine.record import Record
from rulebook.engine.table import Seat, Table
from tests.support.server import Server, serving

RACES, RACING_TABLES, MOST_LAG, APART_MS = 200, 20, 0.4, 60
PAUSES, PAUSED_TABLES, PAUSE, SLOWEST_LAG = 5, 10, 2, 2
TABLES, SEATS, SECONDS = 20, 4, 20
KILLS, KILLED_TABLES = 3, 5
# The site shares this process's database, so that tables can be laid and their records read.
site = partial(serving, settings.DATA_DIR, DJANGO_SETTINGS_MODULE="benchmark.settings")


def measure(data: Path) -> Iterator[Row]:
    with site() as server:
        yield _unchanged_poll(server.port)
        yield from _busy_tables(server.port)
        yield _races(server.port)
        yield _paused_races(server)
    yield _kills()


def _unchanged_poll(port: int) -> Row:
    host, guest = table = open_table(port, 2, seed=0)
    start(table)

    def seconds(path: str) -> float:
        return median(host.player.ask(path, htmx=True).seconds for _ in range(32))

    def poll() -> float:
        for screen in (guest, host):  # So that nobody is away, and the page is the latest.
            screen.show(screen.player.ask(screen.url, htmx=True).text)
        path = f"{host.url}poll/?{urlencode(host.fields())}"
        if host.player.ask(path, htmx=True).body:
            raise RuntimeError("The table changed, so the time would mean nothing.")
        return seconds(path)

    name = "together: an unchanged poll, against a bare view"
    return compare(name, 4, poll, partial(seconds, "/bare/"), 15)


def _busy_tables(port: int) -> Iterator[Row]:
    dice, tables = Random(0), [open_table(port, SEATS, seed) for seed in range(TABLES)]

    def turn(screen: Screen) -> tuple[str, int] | None:
        return ("turn", TURN_MS + dice.randrange(500)) if screen.may_turn else None

    with polling(tables) as screens:
        for screen in screens:
            screen.hand = turn
        for table in tables:
            start(table)
        sleep(SECONDS)
        ended = monotonic()
    seconds = [  # A card that has yet to come is late, unless it was turned in the last second.
        other.painted.get(press.race + 1, ended) - press.at
        for table in tables
        for screen in table
        for press in screen.presses
        for other in table
        if other is not screen and press.at < ended - 1
    ]
    share = 100 * sum(each <= 1 for each in seconds) / len(seconds)
    name = f"together: cards on the other screens within a second, at {TABLES} tables"
    detail = f"of {len(seconds):,}; median {median(seconds) * 1000:,.0f} ms"
    yield Row(name, share, 95, "%", detail, least=True)
    polls = [answer for screen in screens for answer in screen.polls]
    unchanged = [answer for answer in polls if not answer.body]
    share, of_all = (
        100 * sum(int(answer.header("Writes")) > 0 for answer in some) / len(some)
        for some in (unchanged, polls)
    )
    detail = f"of {len(unchanged):,}; {of_all:.0f}% of all {len(polls):,} polls"
    yield Row("together: unchanged polls that write", share, 50, "%", detail)


def _races(port: int) -> Row:
    tables = [open_table(port, 2, seed) for seed in range(RACING_TABLES)]

    def run(first: int) -> int:
        start(tables[first])
        return sum(_quicker_wins(tables[first], n) for n in range(first, RACES, RACING_TABLES))

    with polling(tables), ThreadPoolExecutor(RACING_TABLES) as pool:
        won = sum(pool.map(run, range(RACING_TABLES)))
    return Row("together: races that the quicker hand lost", RACES - won, 0, "", f"of {RACES}")


def _quicker_wins(table: list[Screen], number: int) -> bool:
    """Each seat is the quicker and the laggard in turn, while the lag rises evenly to its most."""
    quicker, laggard = table[number % 2], table[number // 2 % 2]
    soonest = Random(number).randrange(300, 700)

    def hand(screen: Screen) -> tuple[str, int] | None:
        if len(screen.faces) == 2:
            return "snap", soonest + (0 if screen is quicker else APART_MS)
        return ("turn", TURN_MS) if screen.may_turn else None

    for screen in table:
        screen.hand = hand
        screen.lag = MOST_LAG * (number // 4) / (RACES // 4 - 1) if screen is laggard else 0
    match = _lay_a_match(table) + 1
    wait_until(lambda: all(match in s.painted and s.answered == len(s.presses) for s in table))
    wait_until(lambda: len(_moves(table)) > 1)
    return _moves(table)[1] == f"{quicker.seat} snap"


def _paused_races(server: Server) -> Row:
    """The quicker hand has the slower line, and the server stops before either call is made."""
    tables = [open_table(server.port, 2, seed) for seed in range(PAUSED_TABLES)]
    lost, races = 0, PAUSES * PAUSED_TABLES
    with polling(tables):
        for table in tables:
            start(table)
        for number in range(PAUSES):
            lost += _lost_in_a_pause(server, tables, number)
    return Row("together: the same, when the server stops for 2 s", lost, 0, "", f"of {races}")


def _lost_in_a_pause(server: Server, tables: list[list[Screen]], number: int) -> int:
    quicker, painted = number % 2 + 1, Event()

    def hand(screen: Screen) -> tuple[str, int] | None:
        if len(screen.faces) < 2:
            return None
        painted.set()
        return "snap", 300 if screen.seat == quicker else 500

    for n, table in enumerate(tables, 1):
        for screen in table:
            screen.hand = hand
            screen.lag = SLOWEST_LAG * n / len(tables) if screen.seat == quicker else 0
    with transaction.atomic():  # So that every table shows its pair at once.
        matches = [_lay_a_match(table, turned=True) for table in tables]
    painted.wait()
    sleep(0.05 * (number + 1))
    try:
        _signal(server, signal.SIGSTOP)
        sleep(PAUSE)
    finally:
        _signal(server, signal.SIGCONT)
    shown = [(s, match) for table, match in zip(tables, matches, strict=True) for s in table]
    wait_until(lambda: all(n in s.painted and s.answered == len(s.presses) for s, n in shown))
    wait_until(lambda: all(map(_moves, tables)))
    return sum(_moves(table)[0] != f"{quicker} snap" for table in tables)


def _signal(server: Server, number: signal.Signals) -> None:
    for pid in server.pids:
        os.kill(pid, number)


def _lay_a_match(table: list[Screen], turned: bool = False) -> int:
    """A new game, whose next card makes a pair, unless it is `turned` already. Returns its race."""
    snap, paired = edition_of("snap"), Seat(("key", "hat"), ("bell",))
    laid = Table((paired if turned else Seat(("bell", "key", "hat")), paired), snap.game.defaults)
    with holding(_row_of(table).pk) as party:
        assert party.opened
        nobody = Visitor(f"table {party.table.code}", "")
        party.table.saved = begin(nobody, snap, party.opened.options, Record(snap.game, laid))
        party.table.race, party.table.race_began = party.table.race + 1, party.now
        party.changed()
    return party.table.race


def _kills() -> Row:
    def hand(screen: Screen) -> tuple[str, int] | None:
        """Just one press is made on each card, so the record must hold every one, in order."""
        cards = list(screen.faces.values())
        if paired := [seat for seat, card in screen.faces.items() if cards.count(card) > 1]:
            return ("snap", 500) if screen.seat == min(paired) else None
        return ("turn", 500) if screen.may_turn else None

    with ExitStack() as stack:
        server = stack.enter_context(site())
        tables = [open_table(server.port, SEATS, seed) for seed in range(KILLED_TABLES)]
        with polling(tables) as screens:
            for screen in screens:
                screen.hand = hand
            for table in tables:
                start(table)
                sleep(0.3)  # So that a kill finds each at another point of its race.
            for _ in range(KILLS):
                sleep(4)
                _signal(server, signal.SIGKILL)
                stack.close()
                server = stack.enter_context(site(server.port))
            sleep(4)
            for screen in screens:
                screen.hand = lambda screen: None
            wait_until(lambda: all(each.answered == len(each.presses) for each in screens))
            sleep(4)  # Longer than any shout is held.
    wrong = 0
    for table in tables:
        presses = sorted(press for screen in table for press in screen.presses)
        meant = [f"{press.seat} {press.verb}" for press in presses]
        wrong += sum(line[0] in "+-" for line in ndiff(meant, _moves(table)))
    made, resent = sum(s.answered for s in screens), sum(s.resent for s in screens)
    detail = f"{made} presses, {resent} sendings that failed"
    return Row(f"together: moves lost or doubled in {KILLS} kills", wrong, 0, "", detail)


def _row_of(table: list[Screen]) -> SharedTable:
    return SharedTable.objects.select_related("saved").get(code=table[0].url.split("/")[2])


def _moves(table: list[Screen]) -> list[str]:
    saved = _row_of(table).saved
    assert saved
    moves = whole_record(saved).moves
    return [f"{move.seat} {move.verb}" for move in moves if move.verb != "shuffle"]
