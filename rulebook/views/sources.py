"""The bibliography."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.library import library
from rulebook.content.prose import SEEN
from rulebook.views.caching import rendered_once


@rendered_once
def sources(request: HttpRequest) -> HttpResponse:
    listed = [(source, html, SEEN[source.seen]) for source, html in library().sources]
    context = {"text": library().pages["sources"], "sources": listed}
    return render(request, "reading/sources.html", context)
