"""The page on how the bots play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from play.bots.levels import LEVELS
from rulebook.content.library import library
from rulebook.views.caching import rendered_once


@rendered_once
def bots(request: HttpRequest) -> HttpResponse:
    context = {"text": library().pages["bots"], "levels": LEVELS.values()}
    return render(request, "game/bots.html", context)
