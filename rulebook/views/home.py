"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache  # Its forms start a game, so it holds a token.
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html")
