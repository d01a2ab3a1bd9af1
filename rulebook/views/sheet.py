"""A sheet as transcribed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition


@rendered_once
def sheet(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    passages = {**edition.rules, **edition.other_passages}
    pieces = [(piece, passages[piece.id]) for piece in edition.pieces]
    broken = next((passage for piece, passage in pieces if piece.resumes), None)
    context = {"edition": edition, "pieces": pieces, "broken": broken}
    return render(request, "reading/sheet.html", context)


@rendered_once
def sheet_text(request: HttpRequest, game: str) -> HttpResponse:
    return HttpResponse(find_edition(game).sheet, content_type="text/plain; charset=utf-8")
