"""The bibliography."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.library import library
from rulebook.views.caching import rendered_once


@rendered_once
def sources(request: HttpRequest) -> HttpResponse:
    context = {"text": library().pages["sources"], "subjects": library().subjects}
    return render(request, "reading/sources.html", context)
