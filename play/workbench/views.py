"""The workbench. Its address holds everything, so it sets no cookie and stores nothing."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from time import monotonic
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe
from django.views.decorators.vary import vary_on_headers
from django_htmx.http import push_url
from pydantic import ValidationError

from play.game.laid import Laid
from play.game.views.review import still_open
from play.game.views.take_over import laid_table, take_over
from play.storage.opening import open_game
from play.web.visitor import find_saved, for_visitor
from play.workbench.deeds import BadDeed, do
from play.workbench.playing_on import BATCH, MOST_CARDS_TURNED, RUN_JSON, Run, play_more
from play.workbench.screen import LONGEST_ADDRESS, TOOLS, Page, odds_of, pack_size, workbench_of
from rulebook.content.edition import Edition
from rulebook.content.library import edition_of
from rulebook.engine.address import Fields, fields_of, query_of
from rulebook.views.common import find_edition, from_htmx, given_in, toml_response
from rulebook.views.errors import problem

WORK_SECONDS = 0.4  # Of bots playing, in one request.
MOST_PROBLEMS = 5
any_method = require_http_methods(["GET", "HEAD", "POST"])


@csrf_exempt
@any_method
@vary_on_headers("HX-Request")
def workbench(request: HttpRequest, game: str) -> HttpResponse:
    edition, given = find_edition(game), given_in(request)
    bench, problems = Laid.read(edition, given)
    view = {key: given.get(key, "") for key in ("tool", "card", "both")}
    view["card"] = view["card"] if view["card"] in edition.game.kinds else ""
    view["tool"] = view["tool"] if view["tool"] in TOOLS else ""
    view["both"] = view["both"] if view["both"] in edition.readings else ""
    if deed := given.get("do", ""):
        try:
            bench = do(
                bench, deed, view["card"] or edition.game.kinds[0], edition.about.table.cards
            )
        except BadDeed as error:
            problems.append(str(error))
    address = _address(bench, view)
    linkable = len(address) <= LONGEST_ADDRESS
    if deed and linkable and not problems and not from_htmx(request):
        return HttpResponseRedirect(f"{address}#bench")
    run = _play_on(edition, bench, given) if "usually" in given and not bench.bare else None
    response = _render(request, edition, bench, view, problems, run)
    if from_htmx(request):
        patch_cache_control(response, no_store=True)
        return push_url(response, linkable and not run and address)
    return response


@csrf_exempt  # It only draws the form that starts a game.
@any_method
@for_visitor
def play_on(request: HttpRequest, owner: str, game: str) -> HttpResponse:
    given = QueryDict(urlencode({"table": given_in(request).get("table", "")}))
    return take_over(request, owner, find_edition(game), given, start=False)


@csrf_exempt
@any_method
def record(request: HttpRequest, game: str) -> HttpResponse:
    bench, _ = Laid.read(find_edition(game), given_in(request))
    if bench.bare:
        return problem(request, 404, "No cards", "A record needs at least one card on the table.")
    return toml_response(bench.so_far.to_toml(), f"{game}-table")


@require_safe
@for_visitor
def what_if(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    """A step of a review, at the workbench. Its moves may be too many for every step to link to."""
    saved = open_game(find_saved(owner, pk)).saved
    if not saved.closed:
        return still_open(request)
    edition, given = edition_of(saved.game), request.GET.copy()
    given["review"] = str(pk)
    bench = Laid(laid_table(owner, edition, given)[0])
    if len(address := _address(bench, {})) <= LONGEST_ADDRESS:
        return HttpResponseRedirect(address)
    return _render(request, edition, bench, {})


def _render(
    request: HttpRequest,
    edition: Edition,
    bench: Laid,
    view: Mapping[str, str],
    problems: Sequence[str] = (),
    run: Run | None = None,
) -> HttpResponse:
    address = _address(bench, {})
    page = Page(
        edition,
        bench,
        workbench_of(edition, bench, view.get("both", "")),
        problems=tuple(dict.fromkeys(problems))[:MOST_PROBLEMS],
        tool=view.get("tool") or "moves",
        card=view.get("card") or edition.game.kinds[0],
        fields=[*_fields(bench), *((key, view[key]) for key in ("tool", "card") if view.get(key))],
        link=request.build_absolute_uri(address) if len(address) <= LONGEST_ADDRESS else "",
        odds=odds_of(edition, bench, run) if run else None,
    )
    template = "workbench/bench.html" if from_htmx(request) else "workbench/page.html"
    return render(request, template, {"edition": edition, "page": page})


def _fields(bench: Laid) -> Fields:
    stepped_back = [("step", str(bench.number))] if bench.number < bench.last else []
    return [*fields_of(bench.record), *stepped_back]


def _address(bench: Laid, view: Mapping[str, str]) -> str:
    fields = [*_fields(bench), *((key, value) for key, value in view.items() if value)]
    return f"/try/{bench.record.game.slug}/?{query_of(fields)}"


def _play_on(edition: Edition, bench: Laid, given: QueryDict) -> Run:
    asked, table = given["usually"], bench.step.table
    fresh = asked == "deals" or bool(table.ending) or table.dealing
    run = Run(fresh, BATCH, [])
    if asked in ("more", "go-on"):
        with suppress(ValidationError):
            kept = RUN_JSON.validate_json(given.get("games", ""))
            known = {*edition.wording.endings}
            games = [game for way in kept.ways for game in way]
            if all(game.ending in known and 0 <= game.turns <= MOST_CARDS_TURNED for game in games):
                wanted = max(kept.wanted, 1) + (BATCH if asked == "more" else 0)
                run = Run(kept.fresh or fresh, wanted, kept.ways)
    deadline = monotonic() + WORK_SECONDS
    return play_more(
        edition.game, table, run, pack_size(edition, table), lambda: monotonic() < deadline
    )
