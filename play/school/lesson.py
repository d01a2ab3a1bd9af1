"""What the lesson's activities share."""

from collections.abc import Mapping
from typing import Any, NamedTuple

GAME, DEAL_NUMBER = "combination", 1882
Answers = dict[str, Any]  # By question. Each activity says what it stores.
Context = dict[str, Any]


class Work(NamedTuple):
    """All that one pupil has done."""

    pupil: int
    nickname: str
    answers: Answers


class Line(NamedTuple):
    pupil: int
    name: str
    card: str
    finished: bool
    shown: Any  # Their part of the activity's results, on the board.


class Bar(NamedTuple):
    label: str
    number: int
    out_of: int


def vote(answers: list[Answers], question: str, choices: Mapping[str, str]) -> list[Bar]:
    votes = [each[question] for each in answers if question in each]
    return [Bar(label, votes.count(value), len(votes)) for value, label in choices.items()]
