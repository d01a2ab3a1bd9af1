"""The one stepper. Demos, lessons, readings, reviews and visitors' records all use it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers

from rulebook.content.edition import Edition, Passage
from rulebook.content.narration import Line, Names, winners_line
from rulebook.display.layout import Drawing, draw
from rulebook.display.questions import NOTHING, Question
from rulebook.engine.moves import Event
from rulebook.engine.steps import Step
from rulebook.views.common import from_htmx, whole_number


class Link(NamedTuple):
    text: str
    url: str


class Told(NamedTuple):
    """A line, with the rule that it links to."""

    line: Line
    rule: Passage


def tell_with_rule(edition: Edition, event: Event, names: Names) -> Told:
    return Told(edition.tell(event, names), edition.rules[event.rule])


@dataclass(frozen=True)
class Pane:
    drawing: Drawing
    lines: list[Told]
    refused: bool
    result: str
    label: str = ""


@dataclass
class Stepper:
    edition: Edition
    number: int
    last: int
    panes: list[Pane]
    caption: str = ""
    heading: str = ""
    rule: Passage | None = None  # Quoted at the start, before anything has happened.
    question: Question | None = None
    answer: str = ""
    explanation: list[Told] = field(default_factory=list)
    overlooked: list[Told] = field(default_factory=list)  # The good call that was not chosen.
    parting: int | None = None
    take_over: str = ""
    ending: str = ""
    onward: Sequence[Link] = ()

    @property
    def quotes(self) -> list[Passage]:
        told = self.overlooked + self.explanation or [
            told for pane in self.panes for told in pane.lines
        ]
        rules = [self.rule] if self.rule else [line.rule for line in told]
        return list({rule.id: rule for rule in rules}.values())

    @property
    def right(self) -> bool:
        return bool(self.question and self.question.answers[self.answer].right)

    @property
    def played_out(self) -> bool:
        return bool(self.question and self.question.answers[self.answer].played_out)

    @property
    def right_choice(self) -> str:
        assert self.question
        return self.question.choices[self.question.right]

    def put(self, question: Question, step: Step, names: Names, answer: str) -> None:
        """Ask a question at this step, or judge the visitor's answer to it."""
        self.question = question
        if answer not in question.answers:
            unspoilt = tuple(e for e in step.events if e.kind not in self.edition.game.to_spot)
            self.panes = [pane(self.edition, step._replace(events=unspoilt), names)]
            return
        self.answer = answer
        decided = pane(self.edition, question.answers[answer].explanation, names)
        self.explanation = decided.lines
        if self.played_out and question.right != NOTHING:
            call = question.answers[question.right].explanation.events[0]
            self.overlooked = [tell_with_rule(self.edition, call, names)]
        self.panes = [replace(decided if self.played_out else self.panes[0], lines=[])]


def pane(edition: Edition, step: Step, names: Names, label: str = "") -> Pane:
    before, table, events, refusal = step
    called = bool(events and events[0].verdict)
    drawing = draw(
        table,
        names,
        edition.game.has_centre,
        events,
        table.changes_since(before),
        traces=before.faces if called else (),
    )
    said = (refusal,) if refusal else events
    lines = [tell_with_rule(edition, event, names) for event in said]
    result = winners_line(table.winners, names) if table.ending or table.winners else ""
    return Pane(drawing, lines, bool(refusal), result, label)


def step_number(request: HttpRequest, last: int) -> int | HttpResponse:
    """The step asked for; or, if there is no such step, the way to the nearest one."""
    asked = request.GET.get("step", "0")
    number = whole_number(asked)
    if number is not None and number <= last:
        return number
    return HttpResponseRedirect(f"{request.path}?step={last if asked.isdecimal() else 0}")


def show(request: HttpRequest, template: str, stepper: Stepper, **context: Any) -> HttpResponse:
    partial = from_htmx(request)
    context |= {"step": stepper, "edition": stepper.edition, "here": request.path}
    # Without JavaScript every step loads a page, which must not lose the keyboard's place.
    context["autofocus"] = "autofocus" if "step" in request.GET and not partial else ""
    response = render(request, "stepper/step.html" if partial else template, context)
    patch_vary_headers(response, ["HX-Request"])
    if partial:  # Back must never find a bare fragment under the page's address.
        patch_cache_control(response, no_store=True)
    return response
