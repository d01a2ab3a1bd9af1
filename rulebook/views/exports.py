"""An edition to take away: as TEI, as plain text, and as a citation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rulebook.content.library import library
from rulebook.display.leaflet import in_reading_order
from rulebook.display.references import as_bibtex, as_ris
from rulebook.display.tei import bibliography_of, blocks_of, notes_of
from rulebook.views.caching import rendered_once
from rulebook.views.common import download, find_edition


@rendered_once
def tei(request: HttpRequest, game: str) -> HttpResponse:
    edition, url = find_edition(game), _address(request, game)
    context = {
        "edition": edition,
        "citation": edition.citation,
        "url": url,
        "blocks": blocks_of(edition, edition.citation.corrections),
        "notes": notes_of(edition, url),
        "bibliography": bibliography_of(library(), url),
    }
    response = render(request, "exports/edition.xml", context)
    return download(response.text, "application/tei+xml", f"{game}-edition.xml")


@rendered_once
def rules_text(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    words = in_reading_order(edition)
    context = {
        "edition": edition,
        "url": _address(request, game),
        "words": words,
        "mended": words.split() != edition.sheet.decode().split(),
    }
    return render(request, "exports/rules.txt", context, "text/plain; charset=utf-8")


@rendered_once
def ris(request: HttpRequest, game: str) -> HttpResponse:
    entry = as_ris(find_edition(game).citation, _address(request, game))
    return download(entry, "application/x-research-info-systems", f"{game}.ris")


@rendered_once
def bibtex(request: HttpRequest, game: str) -> HttpResponse:
    entry = as_bibtex(find_edition(game).citation, game, _address(request, game))
    return download(entry, "application/x-bibtex", f"{game}.bib")


def _address(request: HttpRequest, game: str) -> str:
    return request.build_absolute_uri(reverse("rules", args=[game]))
