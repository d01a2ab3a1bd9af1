"""The pages that belong to no one game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.library import library
from rulebook.display.references import EDITION
from rulebook.views.caching import rendered_once
from rulebook.views.visit import export_of


def prose(name: str, title: str, lead: str) -> dict[str, Any]:
    """What reading/page.html needs, to show pages/NAME.md."""
    return {"text": library().pages[name], "title": title, "lead": lead}


@rendered_once
def about(request: HttpRequest) -> HttpResponse:
    lead = f"This is {EDITION}. Here is how it was made, so that you can judge how far to trust it."
    return render(request, "reading/page.html", prose("about", "About this edition", lead))


@rendered_once
def keeping(request: HttpRequest) -> HttpResponse:
    if export_of(request):
        lead = f"This folder holds {EDITION}, as plain files."
        return render(request, "reading/folder.html", prose("keeping", "About this folder", lead))
    lead = "A library, or anyone, can keep this edition as plain files."
    return render(request, "reading/folder.html", prose("keeping", "A copy to keep", lead))


@rendered_once
def glossary(request: HttpRequest) -> HttpResponse:
    lead = "The words of the games, and of this edition."
    return render(request, "reading/page.html", prose("glossary", "Glossary", lead))


@rendered_once
def sources(request: HttpRequest) -> HttpResponse:
    page = prose("sources", "Sources", "What this edition rests on, and how much of it we saw.")
    listed = library().sources
    subjects = [each.source.subject for each in listed]
    gathered = sorted(listed, key=lambda each: subjects.index(each.source.subject))
    return render(request, "reading/sources.html", page | {"sources": gathered})


@rendered_once
def choose(request: HttpRequest, title: str) -> HttpResponse:
    """An address with its game left off."""
    context = {"title": title, "message": "Which game?", "part": request.path.strip("/")}
    return render(request, "problem.html", context)
