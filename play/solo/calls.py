"""The one count of a visitor's calls. The end screen, the result line and the review all use it."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from play.solo.tally import Tally
from rulebook.engine.moves import Event, Verdict


class Outcome(StrEnum):
    GOOD = "good"
    BEATEN = "beaten"  # Right, but someone else was quicker.
    MISSED = "missed"
    MISTAKEN = "mistaken"


class Call(NamedTuple):
    """A call that a visitor made, or let pass."""

    step: int  # The number of moves made before it.
    seat: int
    verb: str
    outcome: Outcome


class Score(NamedTuple):
    good: int  # Whether or not they were first.
    beaten: int
    missed: int
    mistaken: int

    def __str__(self) -> str:
        return f"{self.good} good, {self.missed} missed, {self.mistaken} mistaken"


def outcome_of(judged: Event, stood: bool) -> Outcome | None:
    """`judged` is the verdict on the cards that the visitor saw. Some calls count neither way."""
    if judged.verdict is Verdict.GOOD:
        return Outcome.GOOD if stood else Outcome.BEATEN
    return Outcome.MISTAKEN if judged.false_call else None


def score_of(tally: Tally, calls: Iterable[Call]) -> Score:
    counts = Counter(call.outcome for call in calls)
    beaten = tally.beaten + counts[Outcome.BEATEN]
    return Score(
        good=tally.good + counts[Outcome.GOOD] + beaten,
        beaten=beaten,
        missed=tally.missed + counts[Outcome.MISSED],
        mistaken=tally.mistaken + counts[Outcome.MISTAKEN],
    )
