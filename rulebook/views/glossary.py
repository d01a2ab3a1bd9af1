"""The glossary."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.library import library
from rulebook.content.sections import sections_of
from rulebook.views.caching import rendered_once


@rendered_once
def glossary(request: HttpRequest) -> HttpResponse:
    entries = sections_of(library().pages["glossary"])
    return render(request, "reading/glossary.html", {"entries": entries})
