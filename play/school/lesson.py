"""The lesson. Its activities are about particular rules, so it names them."""

from typing import Any, NamedTuple

from play.puzzles.asking import puzzles_in
from play.studies.puzzles import Puzzle
from rulebook.content.edition import Reading
from rulebook.content.library import edition_of

GAME, DEAL_NUMBER = "combination", 1882
PUZZLE_SET = 6  # Its first six hold three good calls, and three kinds of near miss.
PUZZLES = tuple(f"puzzle-{number}" for number in range(1, 7))
GUESSES = {"good": "Good bet", "bad": "Bad bet"}
TRIES = 21

# What is stored for each question:
#   began          true, once the deal's game is made
#   deal           {"outcome", "won", "good", "missed", "mistaken"}
#   puzzle-N       {"choice", "right"}
#   guess          a key of GUESSES
#   tries          a list, with true for each lucky try
#   before, after  a value of the reading
Answers = dict[str, Any]


class Activity(NamedTuple):
    slug: str
    label: str
    title: str
    questions: tuple[str, ...] = ()  # In the order that they are asked.
    secret: bool = True  # Its answers are hidden until the teacher reveals them.

    def next_question(self, answers: Answers) -> str:
        """Nothing, for a pupil who has finished."""
        return next((question for question in self.questions if question not in answers), "")


ACTIVITIES = {
    activity.slug: activity
    for activity in (
        Activity("join", "Join", "Join the class", secret=False),
        Activity("deal", "Same deal", "Everyone plays the same deal", ("deal",), secret=False),
        Activity("puzzles", "Puzzles", "What would you call?", PUZZLES),
        Activity("bet", "The bet", "Is rule 13 a good bet?", ("guess", "tries")),
        Activity("editor", "Editor", "Be the editor", ("before", "after")),
        Activity("close", "Last question", "One last question", secret=False),
    )
}


class Work(NamedTuple):
    """All that one pupil has done."""

    pupil: int
    nickname: str
    answers: Answers


def lesson_puzzles() -> dict[str, Puzzle]:
    """By question. Bets are left to the activity that follows."""
    found = puzzles_in(edition_of(GAME), PUZZLE_SET)
    return dict(zip(PUZZLES, (p for p in found if not p.odds), strict=False))


def doubt() -> Reading:
    return edition_of("snap").readings["centre-prize"]


def ways() -> dict[str, str]:
    return {side.value: side.label for side in doubt().sides}
