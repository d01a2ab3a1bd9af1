"""Saving games, at a cost that does not grow with their length."""

from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from play.models import Leaf, SavedCall, SavedGame
from play.sitting.options import Options
from play.sitting.sitting import Progress
from play.sitting.tally import Call
from play.storage.formats import LEAF_MOVES, OPTIONS, SNAPSHOT, SNAPSHOT_VERSION, TABLE, TALLY
from play.storage.quotas import make_room, make_room_today
from rulebook.engine.record import Record

EVERY_MOVE = ("position", "updated", "tail", "tally", "snapshot")  # The columns that it changes.


class Visitor(NamedTuple):
    owner: str  # A hash of the cookie.
    address: str  # The day, and a hash of the network address: see `counted_today`.


def save_new(
    visitor: Visitor,
    record: Record,
    options: Options,
    change: Progress,
    result: str,
    uploaded: bool = False,
    pk: UUID | None = None,
    typed: str = "",
) -> SavedGame:
    """Store a record, to be played on from its last move or, if uploaded, only reviewed."""
    tail, leaves = _fill_leaves("", change)
    saved = SavedGame(
        id=pk or uuid4(),
        owner=visitor.owner,
        address=visitor.address,
        game=record.game.slug,
        uploaded=uploaded,
        typed=typed,
        start=replace(record, moves=(), captions={}, questions={}).to_toml(),
        captions={str(step): caption for step, caption in record.captions.items()},
        questions={str(step): kind for step, kind in record.questions.items()},
        options=OPTIONS.dump_json(options).decode(),
        result=result,
        **_columns(change, tail),
    )
    texts = [saved.start, saved.tail, saved.snapshot, saved.typed, ascii(saved.captions)]
    saved.size = sum(map(len, texts)) + _size_of(leaves)
    with transaction.atomic():
        make_room(saved)
        saved.save(force_insert=True)
        _bind(saved, leaves)
    return saved


def save_press(saved: SavedGame, change: Progress, result: str, address: str) -> bool:
    """Store a press; unless another request has moved the game on, and then store nothing."""
    tail, leaves = _fill_leaves(saved.tail, change)
    columns = _columns(change, tail) | {"position": saved.position + 1, "updated": timezone.now()}
    if not (leaves or change.calls or change.sitting.closed):
        return bool(_unmoved(saved).update(**{name: columns[name] for name in EVERY_MOVE}))
    added = _size_of(leaves)
    # Its moments go, since a call that lost the last race can come in after they were found.
    columns |= {"result": result, "size": F("size") + added, "moments": ""}
    with transaction.atomic():
        if len(leaves) > 1:  # A skip to the end can store as much as an upload.
            make_room_today(address, added)
            columns["address"] = address
        if stored := bool(_unmoved(saved).update(**columns)):
            _bind(saved, leaves)
            SavedCall.objects.bulk_create(
                [SavedCall(saved=saved, **call._asdict()) for call in change.calls],
                update_conflicts=True,  # A miss can turn out to be a race lost.
                unique_fields=["saved", "step", "seat"],
                update_fields=["verb", "outcome", "ms", "rival_ms"],
            )
    return stored


def save_rebuilt(saved: SavedGame, change: Progress) -> None:
    """Store afresh all that the moves can rebuild; unless the game has just moved on."""
    tail, leaves = _fill_leaves("", change)
    with transaction.atomic():
        # The position stays, so that a page which is open on the game can still press.
        if _unmoved(saved).update(**_columns(change, tail), moments=""):
            saved.leaves.all().delete()
            _bind(saved, leaves)


def save_copy(
    saved: SavedGame, owner: str, options: Options, result: str, pk: UUID | None = None
) -> SavedGame:
    """For one of its people, with only their own calls. It replaces any earlier copy at `pk`."""
    own = copy(saved)
    own.pk, own.owner, own.result, own.renewed = pk or uuid4(), owner, result, timezone.now()
    SavedGame.objects.filter(pk=own.pk).delete()
    own.options = OPTIONS.dump_json(options).decode()
    own.quickest = TALLY.validate_json(saved.tally).form(options.people[0]).quickest
    own.save(force_insert=True)
    _bind(own, [Leaf(**leaf) for leaf in saved.leaves.values("number", "moves", "table")])
    calls = saved.calls.filter(seat__in=options.people).values(*Call._fields)
    SavedCall.objects.bulk_create(SavedCall(saved=own, **call) for call in calls)
    return own


def save_options(saved: SavedGame, options: Options) -> bool:
    """Unless a press has just moved the game on, since that may have ended it."""
    return bool(_unmoved(saved).update(options=OPTIONS.dump_json(options).decode()))


def _unmoved(saved: SavedGame) -> QuerySet[SavedGame]:
    """Of two requests that move a game on from the same position, one finds no row."""
    return SavedGame.objects.filter(id=saved.id, position=saved.position)


def _columns(change: Progress, tail: str) -> dict[str, Any]:
    seat, *others = change.sitting.people  # A browser's best time is of its games alone.
    return {
        "tail": tail,
        "tally": TALLY.dump_json(change.sitting.tally).decode(),
        "snapshot": SNAPSHOT.dump_json(change.sitting.at).decode(),
        "snapshot_version": SNAPSHOT_VERSION,
        "closed": change.sitting.closed,
        "quickest": None if others else change.sitting.tally.form(seat).quickest,
    }


def _fill_leaves(tail: str, change: Progress) -> tuple[str, list[Leaf]]:
    """The new tail, and the leaves that the new moves have filled."""
    leaves = []
    for count, made in enumerate(change.moves, change.sitting.at.made - len(change.moves) + 1):
        tail += f"{made.move}\n"
        if count % LEAF_MOVES == 0:
            table = TABLE.dump_json(made.table).decode()
            leaves.append(Leaf(number=count // LEAF_MOVES - 1, moves=tail, table=table))
            tail = ""
    return tail, leaves


def _size_of(leaves: list[Leaf]) -> int:
    return sum(len(leaf.moves) + len(leaf.table) for leaf in leaves)


def _bind(saved: SavedGame, leaves: list[Leaf]) -> None:
    for leaf in leaves:
        leaf.saved = saved
    Leaf.objects.bulk_create(leaves)
