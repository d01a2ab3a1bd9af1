"""A game's history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.sections import sections_of
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition


@rendered_once
def history(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    context = {"edition": edition, "sections": sections_of(edition.history)}
    return render(request, "reading/history.html", context)
