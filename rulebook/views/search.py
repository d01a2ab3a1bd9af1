"""Search, and the index of words. Results are not kept: odd queries would crowd the cache."""

import json
from collections.abc import Iterator
from functools import cache, partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rulebook.content.edition import Library
from rulebook.content.library import library
from rulebook.content.words import JOINED, forms_of
from rulebook.display.search import BY_NUMBER, LITTLE, LONGEST_QUERY, QUOTED, WordIndex, find, tidy
from rulebook.display.search_places import NEAR, places_in_added, places_in_rules, places_on_page
from rulebook.views.caching import rendered_once
from rulebook.views.links import as_typed, name_unknown
from rulebook.views.visit import Export, export_of, in_the_edition, is_in_the_edition, visit

EXAMPLES = ("centre", "NAP!", "shuffle", "Wearbetter", "rule 5", "Horsman")
# Each is searched as it is drawn. The rules, demos and readings are searched from their content.
PAGES_OF_A_GAME = {
    "/rules/{}/sheet/": "Story",
    "/how-to-play/{}/": "Guide",
    "/print/{}/": "To print",
}
OTHER_PAGES = {
    "/glossary/": "Glossary",
    "/about/": "About",
    "/about/keeping/": "About",
    "/sources/": "Source",
    "/bots/": "The bots",
    "/classroom/": "For teachers",
    "/classroom/pupil-sheet/": "For teachers",
    "/classroom/answers/": "For teachers",
    "/": "Home",
}


@in_the_edition
@require_safe
@as_typed("q")
def search(request: HttpRequest) -> HttpResponse:
    name_unknown(request, ("q", "all"))
    query, index = tidy(request.GET.get("q", "")), index_for(request)
    context = {
        "query": query,
        "results": find(query, index, "all" in request.GET),
        "longest": LONGEST_QUERY,
        "examples": EXAMPLES,
        "letters": index.letters,
    }
    return render(request, "reading/search.html", context)


@rendered_once
def words(request: HttpRequest, letter: str) -> HttpResponse:
    index = index_for(request)
    if letter not in index.letters:
        raise Http404(f"No word of ours begins with “{letter[:60]}”.")
    context = {
        "title": f"The index of words: {letter.upper()}",
        "lead": f"Open a word under {letter.upper()} to see where it stands.",
        "letter": letter,
        "letters": index.letters,
        "entries": index.under(letter),
    }
    return render(request, "reading/words.html", context)


@rendered_once
def index_script(request: HttpRequest) -> HttpResponse:
    """What search.js needs, in an export. It is a script, as nothing else loads from a disk."""
    if not (export := export_of(request)):
        raise Http404
    index = index_for(request)
    number = {place: n for n, place in enumerate(index.places)}
    own_forms = {form: root for root, forms in index.written.items() for form in forms}
    way_to = partial(export.way_to, page=request.path)
    known = {
        "near": NEAR,
        "joined": JOINED,
        "byNumber": BY_NUMBER,
        "quoted": QUOTED,
        "little": sorted(LITTLE),
        "roots": forms_of(index.written.keys()) | own_forms,
        "found": {root: [number[p] for p in index.places_of(root)] for root in index.written},
        "places": [
            [p.section, p.verbatim, p.is_prose, p.kind, p.game, p.title, way_to(p.url), p.text]
            + [(start, way_to(url)) for start, url in p.stops]
            for p in index.places
        ],
    }
    script = f"const INDEX = {json.dumps(known, sort_keys=True, separators=(',', ':'))};\n"
    return HttpResponse(script, content_type="text/javascript")


def index_for(request: HttpRequest) -> WordIndex:
    return _index(library(), export_of(request))


@cache
def _index(content: Library, export: Export | None) -> WordIndex:
    places = [place for each in content.editions.values() for place in places_in_rules(each)]
    for kind, game, url in _pages(content):
        if is_in_the_edition(url) or not export:
            places += places_on_page(kind, game, url, visit(url, export).text)
    return WordIndex(places + [place for each in content.added for place in places_in_added(each)])


def _pages(content: Library) -> Iterator[tuple[str, str, str]]:
    for edition in content.editions.values():
        for url, kind in PAGES_OF_A_GAME.items():
            yield kind, edition.name, url.format(edition.slug)
        if edition.ways:
            yield "Other books", edition.name, f"{edition.url}ways/"
        for book in edition.ways.values():
            yield book.title, edition.name, book.url
    for url, kind in OTHER_PAGES.items():
        yield kind, "", url
