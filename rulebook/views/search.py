"""Search. Its pages are not kept, since odd queries would crowd the others out of the cache."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rulebook.content.library import library
from rulebook.content.places import places_in
from rulebook.display.search import LONGEST_QUERY, find, tidy

EXAMPLES = ("centre", "NAP!", "shuffle", "Wearbetter", "tie", "Horsman")


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    query = tidy(request.GET.get("q", ""))
    context = {
        "query": query,
        "results": find(query, places_in(library())) if query else None,
        "longest": LONGEST_QUERY,
        "examples": EXAMPLES,
    }
    return render(request, "reading/search.html", context)
