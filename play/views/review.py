"""Stepping through a closed game, or a record that a visitor brings."""

from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from play.display.screen import missed
from play.forms import RecordForm
from play.solo.options import Options
from play.storage.opening import CannotReplay, Sitting, move_lines, whole_record
from play.storage.quotas import NoRoom
from play.views.owning import find_saved, for_visitor, visitor_at
from rulebook.content import library
from rulebook.content.narration import names_in
from rulebook.display.questions import ask
from rulebook.display.stepper import Link, Stepper, pane, show, step_number
from rulebook.engine.record import moves_toml
from rulebook.views.common import find, from_htmx, toml_response
from rulebook.views.errors import problem


@require_safe
@for_visitor
def review(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    sitting = Sitting.open(find_saved(owner, pk))
    saved, edition, last = sitting.saved, sitting.edition, sitting.solo.at.made
    if not saved.closed:
        return _still_open(request)
    number = step_number(request, last)
    if not isinstance(number, int):
        return number
    step, names = sitting.step(number), names_in(sitting.start)
    caption = saved.captions.get(str(number), "")
    stepper = Stepper(edition, number, last, [pane(edition, step, names)], caption)
    if str(number) in saved.questions and (
        question := ask(edition, whole_record(saved), number, step.table)
    ):
        stepper.put(question, step, names, request.GET.get("answer", ""))
    if not step.table.ending:
        fields = {"game": saved.game, "review": saved.pk, "step": number}
        stepper.take_over = f"/play/?{urlencode(fields | {'level': sitting.options.level})}"
    stepper.ending = "That was the last move."
    stepper.onward = [Link("Your games", "/play/#saved"), Link("Bring a record", "/replay/")]
    moments = [
        (moment.step, edition.tell(missed(moment.event) if moment.missed else moment.event, names))
        for moment in ([] if from_htmx(request) else sitting.moments())
    ]
    title = sitting.start.title
    return show(request, "play/review.html", stepper, saved=saved, title=title, moments=moments)


@require_safe
@for_visitor
def record(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    saved = find_saved(owner, pk)
    name = f"{saved.game}-{saved.updated:%Y-%m-%d}-{saved.pk.hex[:6]}"
    try:
        Sitting.open(saved)
    except CannotReplay:
        # It can never be played on, so nothing in it is secret: hand it over just as stored.
        return toml_response(moves_toml(move_lines(saved)) + saved.start, name)
    return (
        toml_response(whole_record(saved).to_toml(), name) if saved.closed else _still_open(request)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_visitor
def replay(request: HttpRequest, owner: str) -> HttpResponse:
    editions = library().editions.values()
    if request.method == "POST":
        form = RecordForm(request.POST, request.FILES)
        if form.is_valid():
            visitor = visitor_at(request, owner)
            try:
                return redirect(Sitting.begin(visitor, form.record, Options(), uploaded=True).saved)
            except NoRoom as error:
                form.add_error(None, str(error))
    else:
        form = RecordForm()
        if slug := request.GET.get("example"):
            demos = {demo.slug: demo for edition in editions for demo in edition.demos.values()}
            form.kept = find(demos, slug, "example").path.read_text(encoding="utf-8")
    return render(request, "play/replay.html", {"form": form})


def _still_open(request: HttpRequest) -> HttpResponse:
    message = (
        "This game is still going, and its record would show the face-down cards. Finish it first."
    )
    return problem(request, 404, "Not yet", message)
