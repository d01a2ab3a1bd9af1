"""Opening a saved game, from its snapshot or else from its moves."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from django.db.models import Min
from pydantic import ValidationError

from play.bots.levels import LEVELS
from play.models import SavedGame
from play.solo.calls import Call, Outcome
from play.solo.options import LIVE, Options
from play.solo.sitting import Change, Sitting, sit_down
from play.solo.snapshot import Snapshot
from play.storage.formats import OPTIONS, SNAPSHOT, SNAPSHOT_VERSION, TALLY
from play.storage.saving import save_rebuilt
from rulebook.engine import GAMES
from rulebook.engine.reader import read_move, read_record
from rulebook.engine.record import Record, RefusedMove
from rulebook.engine.toml_text import BadRecord


class Opened(NamedTuple):
    saved: SavedGame
    options: Options
    sitting: Sitting
    position: int  # Presses so far.


class CannotReplay(Exception):
    def __init__(self, saved: SavedGame, cause: BadRecord | RefusedMove) -> None:
        super().__init__(str(cause))
        self.saved, self.cause = saved, cause


def open_game(saved: SavedGame) -> Opened:
    options, tally = options_of(saved), TALLY.validate_json(saved.tally)
    level = LEVELS[options.level]
    if at := glimpse(saved):
        game, live = GAMES[saved.game], options.pace == LIVE
        sitting = Sitting(game, level, options.seed, options.people, at, tally, saved.closed, live)
        return Opened(saved, options, sitting, saved.position)
    record = whole_record(saved)
    with replaying(saved):
        sitting, moves, _ = sit_down(
            record, level, options.seed, options.people, to_play=not saved.closed
        )
    sitting = replace(sitting, tally=tally, closed=saved.closed or sitting.closed)
    save_rebuilt(saved, Change(sitting, moves))
    return open_game(SavedGame.objects.get(pk=saved.pk))


def options_of(saved: SavedGame) -> Options:
    return OPTIONS.validate_json(saved.options)


def calls_of(saved: SavedGame) -> list[Call]:
    return [Call(c.step, c.seat, c.verb, Outcome(c.outcome)) for c in saved.calls.order_by("step")]


def best_time(owner: str) -> int | None:
    """The quickest call in any of this browser's games."""
    best: int | None = SavedGame.objects.filter(owner=owner).aggregate(ms=Min("quickest"))["ms"]
    return best


def glimpse(saved: SavedGame) -> Snapshot | None:
    """Where a game stands, if that can be had without replaying it."""
    if saved.snapshot_version == SNAPSHOT_VERSION:
        with suppress(ValidationError):
            return SNAPSHOT.validate_json(saved.snapshot)
    return None


def start_of(saved: SavedGame) -> Record:
    with replaying(saved):
        return read_record(saved.start.encode())


def move_lines(saved: SavedGame) -> list[str]:
    leaves = saved.leaves.order_by("number").values_list("moves", flat=True)
    return "".join([*leaves, saved.tail]).splitlines()


def whole_record(saved: SavedGame) -> Record:
    start = start_of(saved)
    with replaying(saved):
        moves = [read_move(start.game, text, n) for n, text in enumerate(move_lines(saved), 1)]
    return replace(
        start,
        moves=tuple(moves),
        captions={int(step): caption for step, caption in saved.captions.items()},
        questions={int(step): kind for step, kind in saved.questions.items()},
    )


@contextmanager
def replaying(saved: SavedGame) -> Iterator[None]:
    try:
        yield
    except (BadRecord, RefusedMove) as cause:
        raise CannotReplay(saved, cause) from None
