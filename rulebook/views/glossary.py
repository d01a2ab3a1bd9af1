"""The glossary."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.library import library
from rulebook.views.caching import rendered_once


@rendered_once
def glossary(request: HttpRequest) -> HttpResponse:
    return render(request, "reading/glossary.html", {"text": library().pages["glossary"]})
