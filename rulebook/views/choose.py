"""An address with its game left off."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.views.caching import rendered_once


@rendered_once
def choose(request: HttpRequest, title: str) -> HttpResponse:
    return render(request, "reading/choose.html", {"title": title})
