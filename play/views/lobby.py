"""Starting a game, and coming back to one."""

from dataclasses import replace
from random import Random
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django.views.decorators.vary import vary_on_headers

from play.bots.levels import LEVELS
from play.bots.race import deal
from play.forms import SetUpForm
from play.models import SavedGame
from play.solo.options import Options, names_for
from play.storage.opening import Sitting, Visitor, options_of, whole_record
from play.storage.quotas import NoRoom
from play.views.owning import find_saved, for_visitor, visitor_at
from rulebook.content import library
from rulebook.content.edition import Edition
from rulebook.display.layout import draw
from rulebook.engine.record import Record
from rulebook.engine.steps import steps_of
from rulebook.views.common import find, find_edition, from_htmx, rendered_once, whole_number

GAMES_TO_A_PAGE = 10


@require_http_methods(["GET", "HEAD", "POST"])
@vary_on_headers("HX-Request")
@for_visitor
def lobby(request: HttpRequest, owner: str) -> HttpResponse:
    given = request.POST if request.method == "POST" else request.GET
    if "game" not in given:
        forms = [SetUpForm(edition, {}) for edition in library().editions.values()]
        error = "Choose a game to play." if request.method == "POST" else ""
        return _lobby_page(request, owner, {"forms": forms, "error": error})

    edition = find_edition(given.get("game", "").strip().lower())
    form, laid = SetUpForm(edition, given), _laid_table(owner, edition, given)
    context: dict[str, Any] = {"forms": [form], "form": form, "edition": edition}
    if request.method == "POST" and form.is_valid():
        try:
            return redirect(_begin(visitor_at(request, owner), edition, form.options(), laid).saved)
        except NoRoom as error:
            context["error"] = str(error)
    if from_htmx(request):
        return render(request, "play/lobby.html#summary", context)
    if laid:
        *_, (_, table, _, _) = steps_of(laid)
        context["drawing"] = draw(table, names_for(len(table.seats)), edition.game.has_centre)
        context["source"] = {
            name: given[name] for name in ("demo", "review", "step") if name in given
        }
        return render(request, "play/take_over.html", context)
    return _lobby_page(request, owner, context)


@require_POST
@for_visitor
def delete(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    SavedGame.objects.filter(owner=owner, pk=pk).delete()
    return HttpResponseRedirect("/play/#saved")


@rendered_once
def bots(request: HttpRequest) -> HttpResponse:
    context = {"text": library().pages["bots"], "levels": LEVELS.values()}
    return render(request, "play/bots.html", context)


def _lobby_page(request: HttpRequest, owner: str, context: dict[str, Any]) -> HttpResponse:
    own = SavedGame.objects.filter(owner=owner).unexpired().defer("start", "snapshot", "captions")
    page = Paginator(own.order_by("-updated"), GAMES_TO_A_PAGE).get_page(request.GET.get("page"))
    games = [(saved, library().editions[saved.game], options_of(saved)) for saved in page]
    return render(request, "play/lobby.html", context | {"page": page, "games": games})


def _laid_table(owner: str, edition: Edition, given: QueryDict) -> Record | None:
    """For "Play on from here": a demo or a closed game, as far as the step named."""
    if "demo" in given:
        record = find(edition.demos, given.get("demo", ""), "demo").record
    elif "review" in given:
        try:
            saved = find_saved(owner, UUID(given.get("review", "")))
        except ValueError:
            raise Http404("That is not the number of a saved game.") from None
        if not saved.closed or saved.game != edition.slug:
            raise Http404("There is no such finished game to play on from.")
        Sitting.open(saved)  # It says so, if the game cannot replay.
        record = whole_record(saved)
    else:
        return None
    step = whole_number(given.get("step", "")) or 0
    return Record(record.game, record.start, record.moves[:step])


def _begin(visitor: Visitor, edition: Edition, options: Options, laid: Record | None) -> Sitting:
    if laid:
        options = replace(options, readings=dict(laid.start.readings), dealt=False, shared=False)
    else:
        dice = Random(options.seed)
        start = deal(edition.game, options.bots + 1, options.cards, options.readings, dice)
        laid = Record(edition.game, start)
    return Sitting.begin(visitor, replace(laid, names=names_for(len(laid.start.seats))), options)
