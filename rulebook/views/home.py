"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.views.caching import rendered_once


@rendered_once
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html")
