"""A game's rules in reading order, with their notes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook import __version__
from rulebook.content.edition import Edition, Passage
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition


@rendered_once
def rules(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    cited = [(rule, _citation(request, edition, rule)) for rule in edition.rules.values()]
    return render(request, "reading/rules.html", {"edition": edition, "rules": cited})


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
