"""Whether the Combination shows, or could: combination-5, -10 and -11."""

from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from rulebook.engine.table import Card, Cards, Table

NUMBERS = ("1", "2", "3", "4")
Faces = tuple[Card, ...]  # What each seat shows: a card, or one of these two.
NO_CARD, OUT = "no card", "out"
REMEMBERED = 8192  # Four numbers make few patterns, so each is worked out once.


def target_of(table: Table) -> Cards:
    return NUMBERS if table.dealing else target_for(faces_of(table))


def target_for(faces: Faces) -> Cards:
    """combination-10 and -11: one number for each seat with cards, up to four."""
    return NUMBERS[: len(faces) - faces.count(OUT)]


def faces_of(table: Table) -> Faces:
    return tuple(seat.showing or (OUT if seat.out else NO_CARD) for seat in table.seats)


def with_face(faces: Faces, seat: int, face: Card) -> Faces:
    return (*faces[: seat - 1], face, *faces[seat:])


def shows(faces: Faces, order: str) -> bool:
    if order == "in-sequence":
        return _has_run([(face,) for face in faces if face != OUT], target_for(faces))
    return not missing_from(faces)


@lru_cache(maxsize=REMEMBERED)
def completing(faces: Faces, seat: int, order: str) -> frozenset[Card]:
    """What this seat could show for the Combination to show. NO_CARD: it stands without him."""
    return frozenset(f for f in (*NUMBERS, NO_CARD) if shows(with_face(faces, seat, f), order))


def _has_run(ring: Sequence[Container[Card]], target: Cards) -> bool:
    return any(
        all(card in ring[(first + step) % len(ring)] for step, card in enumerate(target))
        for first in range(len(ring))
    )


def missing_from(faces: Faces) -> Cards:
    return tuple(card for card in target_for(faces) if card not in faces)


def cannot_supply(held: tuple[frozenset[Card], ...], order: str) -> bool:
    """[ed.] Seats holding these numbers could not show the target, whatever they turned."""
    target = NUMBERS[: len(held)]
    if order == "in-sequence":
        return not _has_run(held, target)

    def suppliers(numbers: Iterable[Card]) -> int:
        return sum(not cards.isdisjoint(numbers) for cards in held)

    # Hall's theorem: each number gets a seat of its own unless some k of them share fewer than k.
    sizes = range(1, len(target) + 1)
    return any(suppliers(some) < k for k in sizes for some in combinations(target, k))
