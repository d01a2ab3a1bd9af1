"""A lesson for a class. Its activities are about particular rules, so it names them."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render

from play.display.qr import qr_code
from rulebook.content.figures import figures
from rulebook.content.library import edition_of, library
from rulebook.display.chart import chart
from rulebook.views.caching import rendered_once

SHARED_DEAL = "/play/?game=combination&seed=1882"


@rendered_once
def plan(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/plan.html", _lesson(request))


@rendered_once
def pupil_sheet(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/pupil_sheet.html", _lesson(request))


@rendered_once
def answers(request: HttpRequest) -> HttpResponse:
    return render(request, "classroom/answers.html", _lesson(request))


def _lesson(request: HttpRequest) -> dict[str, Any]:
    snap, link = edition_of("snap"), request.build_absolute_uri(SHARED_DEAL)
    unshuffled = figures(snap).readings["shuffle"]["never"]
    endless, (low, high) = unshuffled.share("unfinished"), unshuffled.share_range("unfinished")
    return {
        "link": link,
        "deal": SHARED_DEAL,
        "qr": qr_code(link),
        "only_here": split_domain_port(request.get_host())[0]
        in ("localhost", "127.0.0.1", "[::1]"),
        "bet_rule": edition_of("combination").rules["combination-13"],
        "doubt": snap.readings["centre-prize"],
        "chart": chart(snap, snap.readings["centre-prize"]),
        "endless": {
            "games": f"{unshuffled.games:,}",
            "count": f"{unshuffled.endings['unfinished']:,}",
            "one_in": round(1 / endless),
            "range": f"{low:.1%} to {high:.1%}",
            "others": library().pages["endless-games"],
        },
    }
