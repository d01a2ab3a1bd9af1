"""Trying the bet of Combination's rule 13."""

from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from play.classroom.bet import try_the_bet
from rulebook.content.figures import percent
from rulebook.content.library import edition_of
from rulebook.views.common import from_htmx

BET_PACK = 24
TRIES = (1, 21, 100, 1000)


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def bet(request: HttpRequest) -> HttpResponse:
    game = edition_of("combination")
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
