"""How the people at a table are getting on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from rulebook.engine.moves import Events

BLIND_AT = 3  # False calls, less good ones, at which the visitor speaks last.
TIMES_KEPT = 9


class Outcome(StrEnum):
    GOOD = "good"
    BEATEN = "beaten"  # Right, but someone else was quicker.
    HEAD_START = "head-start"  # Right and quicker, but someone else had a head start.
    LATE = "late"  # Right and quicker, but it reached a shared table after the verdict.
    MISSED = "missed"
    MISTAKEN = "mistaken"


class Call(NamedTuple):
    """A call that a visitor made, or let pass."""

    step: int  # The number of moves made before it.
    seat: int
    verb: str
    outcome: Outcome
    ms: int | None = None  # How long it took, if it was timed.
    rival_ms: int | None = None  # The quickest timed rival who had the same call to make.


class Score(NamedTuple):
    good: int  # Whether or not they were first.
    beaten: int
    missed: int
    mistaken: int

    def __str__(self) -> str:
        return f"{self.good} right, {self.missed} missed, {self.mistaken} false"


@dataclass(frozen=True)
class Form:
    """How one person has been calling."""

    suspicion: int = 0  # False calls less good ones, never below 0.
    times: tuple[int, ...] = ()  # The latest measured right calls, in ms.
    quickest: int | None = None

    @property
    def blind(self) -> bool:
        return self.suspicion >= BLIND_AT

    def after(self, outcome: Outcome, ms: int | None) -> "Form":
        if outcome is Outcome.MISSED:
            return self
        if outcome is Outcome.MISTAKEN:
            return replace(self, suspicion=self.suspicion + 1)
        calmer = replace(self, suspicion=max(0, self.suspicion - 1))
        if ms is None:
            return calmer
        times = (*self.times, ms)[-TIMES_KEPT:]
        return replace(calmer, times=times, quickest=min(ms, self.quickest or ms))


@dataclass(frozen=True)
class Tally:
    """Stored with every game, so add a field only with a default, and never rename one."""

    cards: int = 0  # Turned while the visitor was there, up to the first win.
    joined: int = 0  # The moves made before they took over.
    left: int | None = None  # The moves made before they skipped to the end.
    forms: dict[int, Form] = field(default_factory=dict)  # By seat.
    rules: tuple[str, ...] = ()
    taught: tuple[str, ...] = ()

    # Only games from before each call was stored have these counts.
    suspicion: int = 0
    good: int = 0
    beaten: int = 0
    missed: int = 0
    mistaken: int = 0

    def form(self, seat: int) -> Form:
        return self.forms.get(seat) or Form(self.suspicion)

    def after(self, cards: int, calls: Iterable[Call], said: Events) -> "Tally":
        """A rule is taught the first time that it bites."""
        forms = {call.seat: self.form(call.seat).after(call.outcome, call.ms) for call in calls}
        rules = (rule for event in said for rule in event.rules)
        biting = (event.rule for event in said if not event.routine)
        return replace(
            self,
            cards=self.cards + cards,
            forms=self.forms | forms,
            rules=tuple(dict.fromkeys([*self.rules, *rules])),
            taught=tuple(dict.fromkeys([*self.taught, *biting])),
        )

    def score(self, calls: Iterable[Call]) -> Score:
        counts = Counter(call.outcome for call in calls)
        beaten = self.beaten + counts[Outcome.BEATEN]
        overtaken = counts[Outcome.HEAD_START] + counts[Outcome.LATE]
        return Score(
            good=self.good + counts[Outcome.GOOD] + beaten + overtaken,
            beaten=beaten,
            missed=self.missed + counts[Outcome.MISSED],
            mistaken=self.mistaken + counts[Outcome.MISTAKEN],
        )
