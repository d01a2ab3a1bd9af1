"""Where a sitting stands, and what its last press did."""

from dataclasses import dataclass
from typing import NamedTuple

from play.sitting.calls import Call
from rulebook.engine.moves import Events, Verdict
from rulebook.engine.table import Card, Seats, Table


class Voice(NamedTuple):
    """Someone who spoke on the cards that were judged."""

    seat: int
    verb: str
    verdict: Verdict | None  # None for a right call that lost the race.
    ms: int | None = None  # Only where there was a clock.


@dataclass(frozen=True)
class Scene:
    """What one press did, for the page to show."""

    events: Events = ()
    headline: Events = ()  # Those of the one move that matters most to the people playing.
    faces: tuple[Card | None, ...] = ()  # The cards as they were judged, if there was a call.
    changes: tuple[int, ...] = ()  # Cards gained or lost at each place.
    voices: tuple[Voice, ...] = ()  # Quickest first.
    calls: tuple[Call, ...] = ()  # How the people's part in it was counted.
    unmade: tuple[Call, ...] = ()  # Good calls that people had on the judged cards.
    missed: Events = ()  # The verdicts on good calls that were let pass.
    spoke_last: bool = False  # Someone was held back for their false calls.
    chance_first: float = 0  # That the people would have won the race that they lost.
    forestalled: str = ""  # What someone was about to do when a bot spoke.
    again: bool = False  # Going on opens a fresh race, without turning.
    first_winner: bool = False
    new_rule: str = ""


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
    called: Seats = ()  # The people who have called on this card.
    let_pass: Events = ()  # Good calls that have been counted as missed, and are still there.
    log: Log = Log()
    scene: Scene = Scene()
