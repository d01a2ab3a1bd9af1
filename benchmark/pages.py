"""Requests through the whole WSGI application, in this process, so no network is timed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import mean
from time import perf_counter
from typing import Any
from uuid import uuid4

from django.core.wsgi import get_wsgi_application
from django.test import RequestFactory

from benchmark.records import played_record
from benchmark.report import Row, compare
from benchmark.yardsticks import minimal_address
from play.game.starting import begin
from play.models import SavedGame
from play.sitting.options import Options
from play.storage.formats import LEAF_MOVES
from play.storage.saving import Visitor
from play.web.visitor import COOKIE, owner_of
from play.workbench.uploads import keep_upload
from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from rulebook.engine.record import Record
from tests.support.player import Answer, Player

APPLICATION = get_wsgi_application()
_seeds = count()


def measure(data: Path) -> Iterator[Row]:
    player = Player(in_process)
    player.start("snap")
    minimal = partial(_minimal_post, player, minimal_address(player.url))
    bare = partial(_get, player, "/bare/")
    for name, path in [
        ("a rules page", "/rules/combination/"),
        ("a demo step", "/demos/combination/combination-5/?step=2"),
    ]:
        yield compare(f"{name}, against a bare view", 4, partial(_get, player, path), bare, 20)
    for slug in GAMES:
        name = f"a move in {slug.title()}, against a minimal POST"
        yield compare(name, 3, partial(_default_moves, player, slug), minimal, 15)

    long = played_record(2000)
    late, early = (partial(_moves_from, player, long, number) for number in (2000, 20))
    yield compare("move 2,000, against move 20", 1.25, late, early, 12)
    review = _store(player, long, uploaded=True)
    last, first = (partial(_get, player, f"{review}?step={n}", htmx=True) for n in (2000, 0))
    yield compare("the last step of a 2,000-move review, against its first", 3, last, first, 10)
    many, few = (partial(_moves_among, player, games) for games in (10_000, 10))
    yield compare("a move with 10,000 games saved, against 10", 1.25, many, few, 7)
    many, few = (partial(_health_among, player, games) for games in (20_000, 10))
    yield compare("/healthz with 20,000 games, against 10", 2, many, few, 3)


def in_process(method: str, path: str, headers: Mapping[str, str], body: bytes) -> Answer:
    kind = headers.get("Content-Type", "")
    request = RequestFactory().generic(
        method, path, body, kind, headers={**headers, "Host": "localhost"}
    )
    head: list[Any] = []
    began = perf_counter()
    response = APPLICATION(request.environ, lambda *sent: head.extend(sent))  # type: ignore[arg-type]
    content = b"".join(response)
    response.close()
    return Answer(int(head[0][:3]), head[1], content, perf_counter() - began)


def _mean_time(request: Callable[[], Answer]) -> float:
    """Over enough requests that a run of moves fills a leaf, and so pays for it."""
    answers = [request() for _ in range(LEAF_MOVES)]
    if any(answer.status != 200 for answer in answers):
        raise RuntimeError("A request failed, so its time would mean nothing.")
    return mean(answer.seconds for answer in answers)


def _get(player: Player, path: str, htmx: bool = False) -> float:
    return _mean_time(lambda: player.ask(path, htmx=htmx))


def _minimal_post(player: Player, path: str) -> float:
    return _mean_time(lambda: player.ask(path, {}, htmx=True))


def _moves(player: Player, start: Callable[[], None]) -> float:
    def move() -> Answer:
        if not player.go_on:
            start()
        before, answer = player.position, player.press()
        if player.position != before + 1:
            raise RuntimeError("A press made no move, so its time would mean nothing.")
        return answer

    start()
    return _mean_time(move)


def _default_moves(player: Player, game: str) -> float:
    return _moves(player, lambda: player.start(game, seed=str(next(_seeds))))


def _moves_from(player: Player, record: Record, number: int) -> float:
    so_far = replace(record, moves=record.moves[:number])
    return _moves(player, lambda: player.open(_store(player, so_far)))


def _moves_among(player: Player, games: int) -> float:
    _keep_just(games - 1)
    return _default_moves(player, "combination")


def _health_among(player: Player, games: int) -> float:
    _keep_just(games)
    return _get(player, "/healthz")


def _keep_just(games: int) -> None:
    rows = list(SavedGame.objects.filter(uploaded=False).values()[:10])
    SavedGame.objects.only("pk").delete()
    copies = (row | {"id": uuid4(), "owner": uuid4().hex, "size": 0} for row in cycle(rows))
    SavedGame.objects.bulk_create(SavedGame(**next(copies)) for _ in range(games))


def _store(player: Player, record: Record, uploaded: bool = False) -> str:
    visitor = Visitor(owner_of(player.cookies[COOKIE].value), address="")
    if uploaded:
        return keep_upload(visitor, record).get_absolute_url()
    edition = edition_of(record.game.slug)
    return begin(visitor, edition, Options(seed=next(_seeds)), record).get_absolute_url()
