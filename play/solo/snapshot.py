"""Where a sitting stands, and what its last press did."""

from dataclasses import dataclass

from play.solo.calls import Call
from rulebook.engine.moves import Event, Events
from rulebook.engine.table import Card, Table


@dataclass(frozen=True)
class Race:
    """How the visitor's part in a race went."""

    delays: tuple[tuple[int, int], ...] = ()  # Seat and ms, quickest first.
    timed: bool = False  # The visitor's delay was measured.
    blind: bool = False
    beaten_by: int = 0
    chance_first: float = 0  # That the visitor would have won the race that they lost.
    missed: Event | None = None  # The verdict on the call that they let pass,
    missed_call: Call | None = None  # and how it was counted.
    forestalled: str = ""  # What the visitor was about to do when a bot spoke.
    false_call: bool = False


@dataclass(frozen=True)
class Scene:
    """What one press did, for the page to show."""

    events: Events = ()
    faces: tuple[Card | None, ...] = ()  # The cards as they were judged, if there was a call.
    changes: tuple[int, ...] = ()  # Cards gained or lost at each place.
    again: bool = False  # Going on opens a fresh race, without turning.
    first_winner: bool = False
    race: Race = Race()
    new_rules: tuple[str, ...] = ()
    first_heap: bool = False


@dataclass(frozen=True)
class Log:
    latest: Events = ()
    unspoken: Events = ()  # Kept back until the race is decided.
    conclusions: Events = ()


@dataclass(frozen=True)
class Snapshot:
    """The record can rebuild all of it that bears on the play."""

    table: Table
    made: int = 0  # Moves in the record.
    new_card: bool = False
    quiet: int = 0  # Cards turned since any changed hands.
    called: bool = False  # The visitor has already called on this card.
    let_pass: Event | None = (
        None  # A good call that has been counted as missed, and is still there.
    )
    log: Log = Log()
    scene: Scene = Scene()
