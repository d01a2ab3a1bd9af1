"""A game's rules in reading order, with their notes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition


@rendered_once
def rules(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "reading/rules.html", {"edition": find_edition(game)})
