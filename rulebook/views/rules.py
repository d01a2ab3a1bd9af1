"""The rules page: the sheet's words, with our notes, demos, rulings and citations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook import __version__
from rulebook.content.edition import Edition, Passage
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition

EDITED = f"Edited in The Parlour Rulebook, version {__version__}."
NO_SCAN = "The editors hold no scan, and do not know who made the transcription."
BREAK = " [the transcription breaks off, and resumes elsewhere] "


@rendered_once
def rules(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    address = request.build_absolute_uri(reverse("rules", args=[edition.slug]))
    context = {
        "edition": edition,
        "rules": [(rule, _cite(edition, rule, address)) for rule in edition.rules.values()],
        "citation": f"{edition.about.sheet}. {EDITED} {NO_SCAN} {address}",
    }
    return render(request, "reading/rules.html", context)


@require_safe
def readings(request: HttpRequest, game: str) -> HttpResponse:
    return redirect(reverse("rules", args=[find_edition(game).slug], fragment="readings"))


def _cite(edition: Edition, rule: Passage, address: str) -> str:
    words = "".join((BREAK if piece.resumes else "") + piece.words for piece in rule.pieces)
    quoted = f"{edition.about.sheet}, rule {rule.number}: “{words}”"
    return f"{quoted} {EDITED} {edition.about.numbers} {NO_SCAN} {address}#{rule.id}"
