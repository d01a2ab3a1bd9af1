"""The lobby: setting up a game, the list of saved ones, and how the bots play."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import replace_url

from play.bots.levels import EVEN, GENTLE, LEVELS
from play.game.display.cast import names_at, who_plays
from play.game.display.commentary import seconds
from play.game.display.trends import trends_of
from play.game.forms import SetUpForm, TakeOverForm
from play.game.ladder import keep_call, ladder_of, quickest_call
from play.game.starting import begin
from play.game.views.take_over import SOURCE_FIELDS, SOURCES, take_over
from play.models import SavedGame, SchoolClass
from play.sitting.options import PACES
from play.storage import clearing
from play.storage.history import skills_of
from play.storage.opening import CannotReplay, glimpse, options_of
from play.storage.quotas import NoRoom
from play.web.memory import forget_all, renew_all
from play.web.rooms import invitation
from play.web.visitor import find_saved, for_visitor, new_token, once_of, visitor_at
from rulebook.content.library import edition_of, library
from rulebook.content.narration import counted
from rulebook.content.ruleset import Ruleset, fields_in
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition, from_htmx, given_in, play_url, whole_number
from rulebook.views.links import as_typed, name_bad_numbers, name_unknown
from rulebook.views.pages import prose

GAMES_TO_A_PAGE = 10


@vary_on_headers("HX-Request")
@for_visitor
@as_typed("table")
def lobby(request: HttpRequest, owner: str) -> HttpResponse:
    given = given_in(request)
    first = next(iter(library().editions))
    edition = find_edition(given.get("game", first))
    name_bad_numbers(request, "step", "page")
    if any(source in given for source in SOURCES):
        name_unknown(request, (*TakeOverForm.SETTINGS, *SOURCE_FIELDS, "game", "seat"))
        return take_over(request, owner, edition, given, start=request.method == "POST")
    ladder, other = ladder_of(request, edition.slug), request.POST.get("switch")
    starting = request.method == "POST" and not other
    offered = GENTLE if starting else ladder.next or LEVELS[EVEN]
    form = SetUpForm(edition, given, offered.name)
    if other:
        return redirect(f"/play/?{form.for_game(other)}")
    name_unknown(request, (*form.fields, *fields_in(edition.game), "game", "page", "forgotten"))
    context: dict[str, Any] = {"form": form, "edition": edition, "ladder": ladder}
    if starting and "game" not in given:
        context["error"] = "Choose a game to play."
    elif starting and form.is_valid():
        try:
            return redirect(
                begin(visitor_at(request, owner), edition, form.options(), None, once_of(request))
            )
        except NoRoom as error:
            context["error"] = str(error)
    if from_htmx(request):
        # The address follows the form, so that Back brings both the choices and their summary.
        summary = render(request, "game/set_up.html#changed", context)
        return replace_url(summary, play_url(edition, **form.unusual))
    return _lobby_page(request, owner, context)


@for_visitor
def share(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    """The link holds the seed, so only a press, never a plain visit, brings it up."""
    saved = find_saved(owner, pk)
    options = options_of(saved)
    if not options.dealt:
        raise Http404("This game did not begin with a deal, so there is no deal to share.")
    if request.method != "POST":
        return HttpResponseRedirect(saved.get_absolute_url())
    fields = options.fields(saved.game) | {"seed": str(options.seed)}
    edition = edition_of(saved.game)
    path = play_url(edition, **SetUpForm(edition, fields).unusual)
    page = render(request, "game/share.html", {"saved": saved, **invitation(request, path)})
    page["Cache-Control"] = "private"  # So that Back can show it. It holds no token.
    return page


@require_POST
@for_visitor
def delete(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    best = quickest_call(request, owner)
    clearing.delete(SavedGame.objects.filter(owner=owner, pk=pk))
    page = whole_number(request.POST.get("page", "")) or 1
    response = HttpResponseRedirect(f"/play/?page={page}#saved" if page > 1 else "/play/#saved")
    keep_call(request, response, best)
    return response


@require_POST
@for_visitor
def clear(request: HttpRequest, owner: str) -> HttpResponse:
    clearing.forget(owner)
    new_token(request)
    response = HttpResponseRedirect("/play/?forgotten")
    forget_all(request, response)
    return response


@rendered_once
def bots(request: HttpRequest) -> HttpResponse:
    lead = "Eight opponents to beat, from the easiest up, and one who keeps pace with you."
    context = prose("bots", "How the bots play", lead) | {"opponents": LEVELS.values()}
    return render(request, "game/bots.html", context)


def _lobby_page(request: HttpRequest, owner: str, context: dict[str, Any]) -> HttpResponse:
    own = SavedGame.objects.filter(owner=owner).defer("start", "captions", "typed")
    page = Paginator(own.order_by("-updated"), GAMES_TO_A_PAGE).get_page(request.GET.get("page"))
    games = [(saved, library().editions.get(saved.game), *_glance(saved)) for saved in page]
    best = quickest_call(request, owner)
    context |= {
        "trends": trends_of(skills_of(owner, context["edition"].slug)),
        "forgotten": "forgotten" in request.GET and not games,  # Back may come here later.
        "quickest": best and seconds(best),
        "boards": SchoolClass.taught_by(owner),
    }
    response = render(request, "game/set_up.html", context | {"page": page, "games": games})
    renew_all(request, response)
    keep_call(request, response, best)
    return response


def _glance(saved: SavedGame) -> tuple[str, str]:
    """Where it stands, which is unknown until it is opened after an upgrade; and its settings."""
    try:
        options, at = options_of(saved), glimpse(saved)
    except CannotReplay:
        return "damaged.", "This game is damaged, and cannot be opened"
    pace = PACES.get(options.pace, options.pace).lower()
    if not (at and saved.game in library().editions):
        return "", f"{options.level.title()} bots, {pace}"
    seats, deal = at.table.seats, f", deal {options.seed}" if options.shared else ""
    names = names_at(options, len(seats))
    held = ", ".join(f"{name} {seat.held}" for name, seat in zip(names, seats, strict=True))
    standing = f"cards held after {counted(at.made, 'move')}: {held}."
    book = Ruleset.of(edition_of(saved.game), at.table.readings, options.faces).book
    way = f", by the book: {book.title}" if book else ""
    return standing, f"{who_plays(options, len(seats))}, {pace}{deal}{way}"
