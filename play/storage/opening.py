"""Saving and opening games, at a cost that does not grow with their length."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.db import transaction
from pydantic import TypeAdapter, ValidationError

from play.bots.levels import LEVELS
from play.bots.race import Made
from play.models import Leaf, SavedGame
from play.solo.highlights import Moment, moments_in
from play.solo.options import Options, names_for
from play.solo.pressing import Solo
from play.solo.snapshot import Position, Tally
from play.storage.quotas import make_room, size_of
from rulebook import content
from rulebook.content.edition import Edition
from rulebook.content.narration import winners_line
from rulebook.engine.reader import read_move, read_record
from rulebook.engine.record import Record, RefusedMove, play_moves
from rulebook.engine.steps import Step
from rulebook.engine.table import Table
from rulebook.engine.toml_text import BadRecord

LEAF_MOVES = 32  # Part of the stored format: changing it needs a migration.
SNAPSHOT_VERSION = 1  # Raise it when Table, Position or a rule changes: games are then replayed.

_OPTIONS, _TALLY, _POSITION = TypeAdapter(Options), TypeAdapter(Tally), TypeAdapter(Position)
_TABLE, _MOMENTS = TypeAdapter(Table), TypeAdapter(list[Moment])


class Visitor(NamedTuple):
    owner: str  # A hash of the cookie.
    address: str  # A hash of the network address and the day.


class CannotReplay(Exception):
    def __init__(self, saved: SavedGame, reason: str) -> None:
        super().__init__(reason)
        self.saved = saved


@dataclass
class Sitting:
    """A saved game, opened."""

    saved: SavedGame
    options: Options
    solo: Solo

    @classmethod
    def begin(
        cls, visitor: Visitor, record: Record, options: Options, uploaded: bool = False
    ) -> "Sitting":
        """Store a record, to be played on from its last move or, if uploaded, only reviewed."""
        solo = Solo.sit_down(record, LEVELS[options.level], options.seed, to_play=not uploaded)
        saved = SavedGame(
            owner=visitor.owner,
            address=visitor.address,
            game=record.game.slug,
            uploaded=uploaded,
            start=replace(record, moves=(), captions={}, questions={}).to_toml(),
            captions={str(step): caption for step, caption in record.captions.items()},
            questions={str(step): kind for step, kind in record.questions.items()},
            options=options_json(options),
        )
        sitting = cls(saved, options, solo)
        fields, leaves = sitting._changes()
        vars(saved).update(fields)
        saved.size = size_of(saved, leaves)
        with transaction.atomic():
            make_room(saved)
            saved.save(force_insert=True)
            Leaf.objects.bulk_create(leaves)
        return sitting

    @classmethod
    def open(cls, saved: SavedGame) -> "Sitting":
        options, tally = options_of(saved), _TALLY.validate_json(saved.tally)
        game, level = content.edition(saved.game).game, LEVELS[options.level]
        if saved.snapshot_version == SNAPSHOT_VERSION:
            with suppress(ValidationError):
                at = _POSITION.validate_json(saved.snapshot)
                return cls(saved, options, Solo(game, level, options.seed, at, tally, saved.closed))
        return cls._rebuild(saved, options, tally)

    @classmethod
    def _rebuild(cls, saved: SavedGame, options: Options, tally: Tally) -> "Sitting":
        record = whole_record(saved)
        with _replaying(saved):
            solo = Solo.sit_down(record, LEVELS[options.level], options.seed, not saved.closed)
        solo.tally, solo.closed = tally, saved.closed or solo.closed
        sitting = cls(saved, options, solo)
        saved.tail = saved.moments = ""
        with transaction.atomic():
            fields, leaves = sitting._changes()
            if not saved.advance(fields):
                return cls.open(SavedGame.objects.get(pk=saved.pk))
            saved.leaves.all().delete()
            Leaf.objects.bulk_create(leaves)
        return sitting

    @cached_property
    def edition(self) -> Edition:
        return content.edition(self.saved.game)

    @cached_property
    def start(self) -> Record:
        return read_record(self.saved.start.encode())

    def save(self) -> bool:
        """Store a press; unless another request has moved the game on, and then store nothing."""
        fields, leaves = self._changes()
        if not leaves:
            return self.saved.advance(fields)
        with transaction.atomic():
            if stored := self.saved.advance(fields):
                Leaf.objects.bulk_create(leaves)
        return stored

    def step(self, number: int) -> Step:
        """One step of the game, played from the nearest snapshot."""
        game = self.solo.game
        if number == 0:
            table, events = game.start(self.start.start)
            return Step(table, table, events)
        page, line = divmod(number - 1, LEAF_MOVES)
        leaves = {
            leaf.number: leaf for leaf in self.saved.leaves.filter(number__in=[page - 1, page])
        }
        table = _TABLE.validate_json(leaves[page - 1].table) if page else self.step(0).table
        lines = (leaves[page].moves if page in leaves else self.saved.tail).splitlines()
        first = page * LEAF_MOVES + 1
        with _replaying(self.saved):
            moves = [read_move(game, text, n) for n, text in enumerate(lines[: line + 1], first)]
            for after, events in play_moves(game, table, moves, first):
                step, table = Step(table, after, events), after
        return step

    def moments(self) -> list[Moment]:
        """Found on the first visit to a review, then kept."""
        if not self.saved.moments:
            found = moments_in(whole_record(self.saved), of_visitor=not self.saved.uploaded)
            self.saved.moments = _MOMENTS.dump_json(found).decode()
            SavedGame.objects.filter(pk=self.saved.pk).update(moments=self.saved.moments)
        return _MOMENTS.validate_json(self.saved.moments)

    def _changes(self) -> tuple[dict[str, Any], list[Leaf]]:
        """The row's new values, and the leaves that the new moves have filled."""
        solo = self.solo
        tail, leaves = _append(self.saved, solo.at.made, solo.new_moves)
        solo.new_moves = []
        fields: dict[str, Any] = {
            "tail": tail,
            "tally": _TALLY.dump_json(solo.tally).decode(),
            "snapshot": _POSITION.dump_json(solo.at).decode(),
        }
        if self.saved.snapshot_version != SNAPSHOT_VERSION:
            fields |= {"snapshot_version": SNAPSHOT_VERSION, "moments": ""}
        if solo.closed:
            fields |= {"closed": solo.closed, "result": self._result()}
        return fields, leaves

    def _result(self) -> str:
        table = self.solo.table
        if self.saved.uploaded:
            return self.start.title
        if table.ending or table.winners:
            return winners_line(table.winners, names_for(len(table.seats)))
        return "Unfinished."


def options_of(saved: SavedGame) -> Options:
    return _OPTIONS.validate_json(saved.options)


def options_json(options: Options) -> str:
    return _OPTIONS.dump_json(options).decode()


def move_lines(saved: SavedGame) -> list[str]:
    leaves = saved.leaves.order_by("number").values_list("moves", flat=True)
    return "".join([*leaves, saved.tail]).splitlines()


def whole_record(saved: SavedGame) -> Record:
    with _replaying(saved):
        start = read_record(saved.start.encode())
        moves = [read_move(start.game, text, n) for n, text in enumerate(move_lines(saved), 1)]
    return replace(
        start,
        moves=tuple(moves),
        captions={int(step): caption for step, caption in saved.captions.items()},
        questions={int(step): kind for step, kind in saved.questions.items()},
    )


@contextmanager
def _replaying(saved: SavedGame) -> Iterator[None]:
    try:
        yield
    except BadRecord as error:
        raise CannotReplay(saved, str(error)) from None
    except RefusedMove as refused:
        start = read_record(saved.start.encode())
        reason = content.edition(saved.game).tell_refusal(refused, start)
        raise CannotReplay(saved, reason) from None


def _append(saved: SavedGame, made: int, new_moves: Sequence[Made]) -> tuple[str, list[Leaf]]:
    tail, leaves = saved.tail, []
    for count, (move, table, _) in enumerate(new_moves, made - len(new_moves) + 1):
        tail += f"{move}\n"
        if count % LEAF_MOVES == 0:
            number, after = count // LEAF_MOVES - 1, _TABLE.dump_json(table).decode()
            leaves.append(Leaf(saved_id=saved.id, number=number, moves=tail, table=after))
            tail = ""
    return tail, leaves
