"""Where a solo game stands, what its last press did, and how the visitor is getting on."""

from dataclasses import dataclass, field

from rulebook.engine.moves import Event
from rulebook.engine.table import Card, Table

VISITOR = 1
BLIND_AT = 3  # False calls, less good ones, at which the visitor speaks last.


@dataclass
class Scene:
    """What one press did, for the page to show."""

    events: list[Event] = field(default_factory=list)
    faces: tuple[Card | None, ...] = ()  # The cards as they were judged, if there was a call.
    changes: tuple[int, ...] = ()  # Cards gained or lost at each place.
    again: bool = False  # Continue opens a fresh race, without turning.
    first_winner: bool = False
    delays: list[tuple[int, int]] = field(default_factory=list)  # Seat and ms, quickest first.
    timed: bool = False  # The visitor's delay was measured.
    blind: bool = False
    beaten_by: int = 0
    chance_first: float = 0  # That the visitor would have won the race that they lost.
    missed: Event | None = None
    new_rules: list[str] = field(default_factory=list)
    first_heap: bool = False


@dataclass
class Position:
    """A snapshot. The record can rebuild all of it that bears on the play."""

    table: Table
    made: int = 0  # Moves in the record.
    new_card: bool = False
    quiet: int = 0  # Cards turned since any changed hands.
    log: list[Event] = field(default_factory=list)
    unspoken: list[Event] = field(default_factory=list)  # Kept back until the race is decided.
    conclusions: list[Event] = field(default_factory=list)
    scene: Scene = field(default_factory=Scene)


@dataclass
class Tally:
    """Stored with every game, so add a field only with a default, and never rename one."""

    cards: int = 0
    good: int = 0
    beaten: int = 0
    missed: int = 0
    mistaken: int = 0
    suspicion: int = 0  # False calls less good ones, never below 0.
    rules: list[str] = field(default_factory=list)
    taught: list[str] = field(default_factory=list)
    seen_centre: bool = False
