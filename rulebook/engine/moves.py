"""What a player does, and what comes of it."""

from enum import StrEnum
from typing import NamedTuple

from rulebook.engine.table import Cards, Seats, Table


class Move(NamedTuple):
    seat: int
    verb: str
    cards: Cards = ()  # For `shuffle`: the new hand, top first.

    def __str__(self) -> str:
        return " ".join((str(self.seat), self.verb, *self.cards))


class Verdict(StrEnum):
    GOOD = "good"
    WRONG = "wrong"
    IGNORED = "ignored"


class Event(NamedTuple):
    """A fact, and the rule that it rests on. It never holds a face-down card."""

    kind: str
    rule: str
    seat: int = 0
    cards: Cards = ()
    seats: Seats = ()
    number: int = 0
    verdict: Verdict | None = None  # Set when a call or an announcement is judged.


Events = tuple[Event, ...]
Played = tuple[Table, Events]


class Refused(Exception):
    """A move that is not allowed. A wrong call is not one: it is played, and has its penalty."""

    def __init__(self, why: Event) -> None:
        super().__init__(why.kind)
        self.why = why
