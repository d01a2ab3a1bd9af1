"""A game's edition: its pages, and its files to take away."""

import re
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from rulebook.content.library import library
from rulebook.content.narration import names_in
from rulebook.content.sheet import CONTROLS
from rulebook.display.glosses import glosses_of
from rulebook.display.leaflet import flat, folded, folds, in_reading_order, shown_scans
from rulebook.display.panes import pane
from rulebook.display.references import as_bibtex, as_ris, in_words
from rulebook.display.tei import bibliography_of, blocks_of, notes_of
from rulebook.views.caching import rendered_once
from rulebook.views.common import download, find_edition, find_sheet
from rulebook.views.links import name_unknown
from rulebook.views.visit import address_of, in_the_edition, way_from_download


@rendered_once
def rules(request: HttpRequest, game: str) -> HttpResponse:
    edition, full = find_sheet(game), partial(address_of, request)
    address = full(edition.url)
    # Our own sheets' titles and imprints follow their rules. An added one keeps its order.
    passages = edition.rules if edition.playable else edition.passages
    context = {
        "edition": edition,
        "address": address,
        "passages": [
            (each, in_words(edition, full(each.url), each), list(glosses_of(edition, each, full)))
            for each in passages.values()
        ],
        "citation": in_words(edition, address),
        "dotted": any(passage.parts for passage in passages.values()) or edition.playable,
        "borrows": not library().beside.keys().isdisjoint(edition.clauses),
    }
    return render(request, "reading/rules.html", context)


@in_the_edition
@require_safe
def moved(request: HttpRequest, game: str, to: str) -> HttpResponse:
    page, mark, anchor = to.format(find_edition(game).slug).partition("#")
    query = request.GET.urlencode()
    return redirect(f"{page}{query and '?'}{query}{mark}{anchor}", permanent=True)


@rendered_once
def story(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_sheet(game)
    name_unknown(request, ("view",))
    as_folded = folds(edition) and request.GET.get("view") == "folded"
    context = {
        "edition": edition,
        "address": address_of(request, edition.url),
        "scans": shown_scans(edition),
        "faces": folded(edition) if as_folded else flat(edition),
        "folds": folds(edition),
        "folded": as_folded,
        "broken": next((edition.passages[p.id] for p in edition.pieces if p.resumes), None),
    }
    return render(request, "reading/story.html", context)


@rendered_once
def sheet_text(request: HttpRequest, game: str) -> HttpResponse:
    sheet = find_sheet(game).sheet
    charset = "utf-8" if b"\0" not in sheet else "utf-16"
    return HttpResponse(sheet, content_type=f"text/plain; charset={charset}")


@rendered_once
def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    pictures = []
    for picture in edition.about.minute:
        demo = edition.demos[picture.demo]
        step = demo.steps[picture.step]
        pictures.append((picture.text, pane(edition, step, names_in(demo.record)).layout, demo))
    return render(request, "reading/how_to_play.html", {"edition": edition, "pictures": pictures})


@rendered_once
def tei(request: HttpRequest, game: str) -> HttpResponse:
    edition, way_to = find_sheet(game), partial(way_from_download, request)
    context = {
        "edition": edition,
        "citation": edition.citation,
        "url": address_of(request, edition.url),
        "scans": [(scan, way_to(scan.large)) for scan in shown_scans(edition)],
        "lead": "" if all(key[0].isalpha() for key in edition.passages) else "_",  # Of an xml:id.
        "when": re.fullmatch(r"[1-9][0-9]{3}", str(edition.citation.year)),
        "blocks": blocks_of(edition),
        "notes": notes_of(edition, way_to),
        "bibliography": bibliography_of(library(), way_to),
    }
    xml = CONTROLS.sub(" ", render(request, "exports/edition.xml", context).text)
    return download(xml, "application/tei+xml", f"{game}-edition.xml")


@rendered_once
def rules_text(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_sheet(game)
    words = in_reading_order(edition)
    context = {
        "edition": edition,
        "url": address_of(request, edition.url),
        "words": words,
        "mended": words.split() != edition.text.split(),
    }
    return render(request, "exports/rules.txt", context, "text/plain; charset=utf-8")


@rendered_once
def ris(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_sheet(game)
    entry = as_ris(edition, address_of(request, edition.url))
    return download(entry, "application/x-research-info-systems", f"{game}.ris")


@rendered_once
def bibtex(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_sheet(game)
    entry = as_bibtex(edition, address_of(request, edition.url))
    return download(entry, "application/x-bibtex", f"{game}.bib")
