"""A game's history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition


@rendered_once
def history(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "reading/history.html", {"edition": find_edition(game)})
