"""A lesson for a class. Its three activities are about particular rules, so it names them."""

from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from play.bots.simulation import try_the_bet
from play.display.qr import qr_code
from rulebook.content import edition, library
from rulebook.content.figures import figures, percent
from rulebook.views.common import from_htmx, rendered_once

SHARED_DEAL = "/play/?game=combination&seed=1882"
BET_PACK = 24
TRIES = (1, 21, 100, 1000)


@rendered_once
def plan(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/plan.html", _lesson(request))


@rendered_once
def pupil_sheet(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/pupil_sheet.html", _lesson(request))


@rendered_once
def answers(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/answers.html", _lesson(request))


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def bet(request: HttpRequest) -> HttpResponse:
    game = edition("combination")
    context: dict[str, Any] = {
        "edition": game,
        "rule": game.rules["combination-13"],
        "choices": TRIES,
    }
    if tries := {str(count): count for count in TRIES}.get(request.GET.get("tries", "")):
        results = list(try_the_bet(game.game, BET_PACK, tries, Random()))
        lucky, change = sum(won for won, _ in results), sum(cards for _, cards in results)
        context["run"] = {
            "tries": tries,
            "lucky": lucky,
            "share": percent(lucky / tries),
            "change": change,
            "size": abs(change),
            "first": [won for won, _ in results[:100]],
        }
    template = "classroom/bet.html#run" if from_htmx(request) else "classroom/bet.html"
    return render(request, template, context)


def _lesson(request: HttpRequest) -> dict[str, Any]:
    snap, link = edition("snap"), request.build_absolute_uri(SHARED_DEAL)
    unshuffled = figures(snap).readings["shuffle"]["never"]
    endless, (low, high) = unshuffled.share("unfinished"), unshuffled.share_range("unfinished")
    return {
        "link": link,
        "deal": SHARED_DEAL,
        "qr": qr_code(link),
        "only_here": split_domain_port(request.get_host())[0]
        in ("localhost", "127.0.0.1", "[::1]"),
        "bet_rule": edition("combination").rules["combination-13"],
        "doubt": snap.readings["centre-prize"],
        "endless": {
            "games": f"{unshuffled.games:,}",
            "count": f"{unshuffled.endings['unfinished']:,}",
            "one_in": round(1 / endless),
            "range": f"{low:.1%} to {high:.1%}",
            "others": library().pages["endless-games"],
        },
    }
