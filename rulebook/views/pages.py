"""The pages that belong to no one game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.library import library
from rulebook.content.sections import sections_of
from rulebook.views.caching import rendered_once


@rendered_once
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "reading/about.html", {"text": library().pages["about"]})


@rendered_once
def glossary(request: HttpRequest) -> HttpResponse:
    entries = sections_of(library().pages["glossary"])
    return render(request, "reading/glossary.html", {"entries": entries})


@rendered_once
def sources(request: HttpRequest) -> HttpResponse:
    context = {"text": library().pages["sources"], "subjects": library().subjects}
    return render(request, "reading/sources.html", context)


@rendered_once
def choose(request: HttpRequest, title: str) -> HttpResponse:
    """An address with its game left off."""
    return render(request, "reading/choose.html", {"title": title})
