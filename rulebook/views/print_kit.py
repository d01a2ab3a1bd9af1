"""The rules, the sheet and a pack, to print."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.display.leaflet import flat, folds
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition

CARDS_TO_A_PAGE = 9


@rendered_once
def print_kit(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    pack = sorted(edition.game.pack(edition.about.table.printed))
    pages = [pack[at : at + CARDS_TO_A_PAGE] for at in range(0, len(pack), CARDS_TO_A_PAGE)]
    context = {"edition": edition, "pages": pages, "faces": flat(edition), "folds": folds(edition)}
    return render(request, "reading/print.html", context)
