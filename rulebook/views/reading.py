"""The pages for reading."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook import __version__
from rulebook.content import library
from rulebook.content.edition import Edition, Passage
from rulebook.content.narration import names_in
from rulebook.content.prose import SEEN
from rulebook.display.stepper import pane
from rulebook.engine.steps import steps_of
from rulebook.views.common import find_edition, rendered_once

CARDS_TO_A_PAGE = 9


@rendered_once
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html")


@rendered_once
def rules(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    cited = [(rule, _citation(request, edition, rule)) for rule in edition.rules.values()]
    return render(request, "reading/rules.html", {"edition": edition, "rules": cited})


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


@rendered_once
def demos(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "reading/demos.html", {"edition": find_edition(game)})


@rendered_once
def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    pictures = []
    for picture, text in zip(edition.about.minute, edition.minute, strict=True):
        demo = edition.demos[picture.demo]
        step = list(steps_of(demo.record))[picture.step]
        pictures.append((text, pane(edition, step, names_in(demo.record)).drawing, demo))
    return render(request, "reading/how_to_play.html", {"edition": edition, "pictures": pictures})


@rendered_once
def history(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "reading/history.html", {"edition": find_edition(game)})


@rendered_once
def print_kit(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    pack = sorted(edition.game.pack(edition.about.table.printed))
    pages = [pack[at : at + CARDS_TO_A_PAGE] for at in range(0, len(pack), CARDS_TO_A_PAGE)]
    return render(request, "reading/print.html", {"edition": edition, "pages": pages})


@rendered_once
def glossary(request: HttpRequest) -> HttpResponse:
    return render(request, "reading/glossary.html", {"text": library().pages["glossary"]})


@rendered_once
def sources(request: HttpRequest) -> HttpResponse:
    listed = [(source, html, SEEN[source.seen]) for source, html in library().sources]
    context = {"text": library().pages["sources"], "sources": listed}
    return render(request, "reading/sources.html", context)


def _citation(request: HttpRequest, edition: Edition, rule: Passage) -> str:
    words = " [the transcription breaks off, and resumes elsewhere] ".join(
        piece.words for piece in rule.pieces
    )
    return (
        f"{edition.about.sheet}, rule {rule.number}: “{words}” "
        f"The Parlour Rulebook, version {__version__}, {request.build_absolute_uri(rule.url)}. "
        f"{edition.about.numbers} "
        "The editors hold no scan, and do not know who made the transcription."
    )
