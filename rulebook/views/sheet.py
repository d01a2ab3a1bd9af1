"""A sheet as transcribed, and as we think that it was printed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.display import leaflet
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition


@rendered_once
def sheet(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    folds = leaflet.folds(edition)
    folded = folds and request.GET.get("view") == "folded"
    context = {
        "edition": edition,
        "faces": leaflet.folded(edition) if folded else leaflet.flat(edition),
        "folds": folds,
        "folded": folded,
        "broken": next((edition.passages[p.id] for p in edition.pieces if p.resumes), None),
    }
    return render(request, "reading/sheet.html", context)


@rendered_once
def sheet_text(request: HttpRequest, game: str) -> HttpResponse:
    return HttpResponse(find_edition(game).sheet, content_type="text/plain; charset=utf-8")
