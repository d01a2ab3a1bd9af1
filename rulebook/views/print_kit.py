"""The rules and a pack, to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition

CARDS_TO_A_PAGE = 9


@rendered_once
def print_kit(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    pack = sorted(edition.game.pack(edition.about.table.printed))
    pages = [pack[at : at + CARDS_TO_A_PAGE] for at in range(0, len(pack), CARDS_TO_A_PAGE)]
    return render(request, "reading/print.html", {"edition": edition, "pages": pages})
