"""The page on how the bots play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from play.bots.levels import LEVELS
from rulebook.views.caching import rendered_once
from rulebook.views.pages import prose


@rendered_once
def bots(request: HttpRequest) -> HttpResponse:
    lead = "What the bots can see, how quick they are, and who speaks first."
    context = prose("bots", "How the bots play", lead) | {"levels": LEVELS.values()}
    return render(request, "game/bots.html", context)
