"""What an activity can do, and what it does unless it says otherwise."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from play.models import Pupil
from play.school.lesson import Answers, Context, Line
from play.school.register import keep_answer
from rulebook.views.common import from_htmx

PAGE = "school/class/pupil.html"


@dataclass(frozen=True)
class Activity:
    slug: str
    label: str
    title: str
    questions: tuple[str, ...] = ()  # In the order that they are asked.
    secret: bool = False  # Its answers are hidden until the teacher reveals them.

    def next_question(self, answers: Answers) -> str:
        """Nothing, for a pupil who has finished."""
        return next((question for question in self.questions if question not in answers), "")

    def mark(self, question: str, choice: str) -> object:
        """What to store; or nothing, if that is not one of the question's choices."""
        return None

    def take(self, request: HttpRequest, pupil: Pupil, due: str) -> HttpResponse:
        """A pupil's press. Only an answer to the question that is due counts."""
        asked, choice = request.POST.get("question"), request.POST.get("answer", "")
        if due and asked == due and (value := self.mark(due, choice)):
            keep_answer(pupil, due, value)
        return HttpResponseRedirect(pupil.room.get_absolute_url())

    def material(self) -> Context:
        """What any page may show, whatever has been answered."""
        return {}

    def for_pupil(self, request: HttpRequest, pupil: Pupil, answers: Answers) -> Context:
        return {}

    def show(self, request: HttpRequest, context: Context) -> HttpResponse:
        if from_htmx(request) and "step" in request.GET:  # The class has moved on from a stepper.
            return HttpResponseClientRedirect(context["room"].get_absolute_url())
        return render(request, f"{PAGE}#work" if from_htmx(request) else PAGE, context)

    def part(self, answers: Answers) -> Any:
        """What stands beside a pupil's name on the board."""
        return None

    def results(self, answers: list[Answers], lines: list[Line]) -> Context:
        return {}

    def columns(self, answers: Answers) -> Context:
        """A pupil's cells in the spreadsheet, by heading."""
        return {}
