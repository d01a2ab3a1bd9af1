"""What the lesson's activities share, and what each does unless it says otherwise."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from play.models import Pupil, SchoolClass
from play.models.classes import Answers
from rulebook.views.common import from_htmx

GAME = "combination"
PAGE = "school/class/pupil.html"
GIVEN_AWAY = "{}-given-away"  # Of an activity. It is kept in a class's `revealed`.
PRACTICE = "{}-practice"  # Of a question. It is kept beside an answer that does not count.
Context = dict[str, Any]


class PupilLine(NamedTuple):
    name: str
    card: str
    finished: bool
    shown: Any  # Their part of the activity's results, on the board.


class Count(NamedTuple):
    label: str
    number: int
    out_of: int


@dataclass(frozen=True)
class Activity:
    slug: str
    label: str
    title: str
    questions: tuple[str, ...] = ()  # In the order that they are asked.
    secret: bool = False  # Its answers are hidden until the teacher reveals them.
    explained: bool = False  # After an answer, the pupil sees that question again, marked.

    def of(self, room: SchoolClass) -> "Activity":
        """As that class has it."""
        return self

    def next_question(self, answers: Answers) -> str:
        """Nothing, for a pupil who has finished."""
        return next((question for question in self.questions if question not in answers), "")

    def is_over_for(self, pupil: Pupil, answers: Answers) -> bool:
        """Then only the teacher can give them more to do."""
        return not self.next_question(answers)

    def mark(self, question: str, choice: str) -> object:
        """What to store; or nothing, if that is not one of the question's choices."""
        return None

    def take(self, request: HttpRequest, pupil: Pupil, due: str) -> HttpResponse:
        """A pupil's press. Only an answer to the question that is due counts."""
        asked, choice = request.POST.get("question"), request.POST.get("answer", "")
        if due and asked == due and (value := self.mark(due, choice)):
            self._keep(pupil, due, value)
        see = f"?see={asked}" if self.explained and asked in self.questions else ""
        return HttpResponseRedirect(pupil.room.get_absolute_url() + see)

    @transaction.atomic
    def _keep(self, pupil: Pupil, question: str, value: object) -> None:
        pupil.keep_answer(self.slug, question, value)
        pupil.room.refresh_from_db(fields=["revealed"])  # Now that the class is locked.
        if self.given_away(pupil.room):
            pupil.keep_answer(self.slug, PRACTICE.format(question), True)

    def given_away(self, room: SchoolClass) -> bool:
        """Its answers were revealed, and hidden again. Pupils carry on, but only for practice."""
        return GIVEN_AWAY.format(self.slug) in room.revealed

    def material(self) -> Context:
        """What any page may show, whatever has been answered."""
        return {}

    def for_pupil(self, answers: Answers, see: str) -> Context:
        return {}

    def show(self, request: HttpRequest, context: Context) -> HttpResponse:
        return render(request, f"{PAGE}#work" if from_htmx(request) else PAGE, context)

    def part(self, answers: Answers) -> Any:
        """What stands beside a pupil's name on the board."""
        return None

    def results(self, answers: list[Answers], lines: list[PupilLine]) -> Context:
        return {}

    def columns(self, answers: Answers) -> Context:
        """A pupil's cells in the spreadsheet, by heading."""
        return {}


def counted(answers: Answers) -> Answers:
    return {each: value for each, value in answers.items() if PRACTICE.format(each) not in answers}


def vote(answers: list[Answers], question: str, choices: dict[str, str]) -> list[Count]:
    votes = [each[question] for each in answers if question in each]
    return [Count(label, votes.count(value), len(votes)) for value, label in choices.items()]
