"""Where a sitting stands."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from play.bots.race import Made
from play.sitting.race import Race
from rulebook.engine.game import Game
from rulebook.engine.memory import Memory
from rulebook.engine.moves import Event, Events
from rulebook.engine.odds import Chance
from rulebook.engine.table import Seats, Table

LOG_LINES = 8


class Phase(StrEnum):
    RACE = "race"  # Nobody has been heard on this card.
    VERDICT = "verdict"  # Someone has, and the card stays in view.
    OVER = "over"


@dataclass(frozen=True)
class Latest:
    """What has just happened. It is only for telling: no play depends on it."""

    events: Events = ()
    missed: Events = ()  # The verdicts on good calls that were let pass.
    too_late: Seats = ()  # Those who called after the next card was turned.
    forestalled: str = ""  # What someone was about to do when another spoke.
    new_rule: str = ""


@dataclass(frozen=True)
class Log:
    """It never gives away what a player has still to spot."""

    latest: Events = ()
    unspoken: Events = ()  # Kept back until the race is decided.
    conclusions: Events = ()

    def after(self, game: Game, moves: Iterable[Made], closed: bool) -> tuple["Log", Events]:
        """The log after these moves, and all that it has newly said."""
        said: list[Event] = []
        unspoken = self.unspoken
        for made in moves:
            said += [*unspoken, *in_the_open(game, made.events)]
            unspoken = tuple(event for event in made.events if event.kind in game.to_spot)
            if made.move.verb != "turn":  # No race follows.
                said, unspoken = [*said, *unspoken], ()
        if closed:
            said, unspoken = [*said, *unspoken], ()
        conclusions = (*self.conclusions, *(e for e in said if e.kind in game.conclusions))
        # Every press reads the log, and no line about a turn needs its shifts.
        lines = (event._replace(shifts=()) if event.turned_on else event for event in said)
        return Log((*self.latest, *lines)[-LOG_LINES:], unspoken, conclusions), tuple(said)


def in_the_open(game: Game, events: Iterable[Event]) -> Events:
    return tuple(event for event in events if event.kind not in game.to_spot)


@dataclass(frozen=True)
class Snapshot:
    table: Table
    made: int = 0  # Moves in the record.
    phase: Phase = Phase.RACE
    race: Race | None = None  # Kept from its first hearing. Until then the seed gives it.
    new_card: bool = False
    quiet: int = 0  # Cards turned since any changed hands.
    called: Seats = ()  # The people who have called on this card.
    let_pass: Events = ()  # Good calls that have been counted as missed, and are still there.
    just_missed: Seats = ()  # Those who had a good call when the last card was turned.
    memory: Memory | None = None  # With none, only what lies face up is known.
    chance: Chance | None = None  # The last card turned, if it might have been announced.
    log: Log = Log()
    news: Latest = Latest()
