"""Stepping through a closed game, or a record that a visitor has brought."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from play.display.screen import missed
from play.storage.opening import open_game, start_of, whole_record
from play.storage.reviewing import moments_of, step_of
from play.views.record import still_open
from play.views.visitor import find_saved, for_visitor
from rulebook.content.library import edition_of
from rulebook.content.narration import names_in
from rulebook.display.questions import ask
from rulebook.display.stepper import Link, Stepper, show_step
from rulebook.views.common import from_htmx, play_url
from rulebook.views.stepping import render_step, step_number


@require_safe
@for_visitor
def review(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    saved, options, sitting = open_game(find_saved(owner, pk))
    if not saved.closed:
        return still_open(request)
    number = step_number(request, sitting.at.made)
    if not isinstance(number, int):
        return number
    edition, start = edition_of(saved.game), start_of(saved)
    step, names = step_of(saved, start, number), names_in(start)
    asks = str(number) in saved.questions
    question = ask(edition, whole_record(saved), number, step.table) if asks else None
    take_over = play_url(edition, review=str(saved.pk), step=str(number), level=options.level)
    stepper = Stepper(
        edition,
        number,
        last=sitting.at.made,
        shown=show_step(edition, step, names, question, request.GET.get("answer", "")),
        ending="That was the last move.",
        onward=[Link("Your games", "/play/#saved"), Link("Bring a record", "/replay/")],
        caption=saved.captions.get(str(number), ""),
        take_over="" if step.table.ending else take_over,
    )
    moments = [
        (moment.step, edition.tell(missed(moment.event) if moment.missed else moment.event, names))
        for moment in ([] if from_htmx(request) else moments_of(saved))
    ]
    return render_step(
        request, "play/review.html", stepper, saved=saved, title=start.title, moments=moments
    )
