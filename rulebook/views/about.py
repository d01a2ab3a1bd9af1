"""How the edition was made."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.library import library
from rulebook.views.caching import rendered_once


@rendered_once
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "reading/about.html", {"text": library().pages["about"]})
