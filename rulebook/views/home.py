"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.content.library import library
from rulebook.display.showcase import scenes
from rulebook.views.common import play_url


@require_safe
@never_cache  # Its form starts a game, so it holds a token.
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", showcase())


def showcase() -> dict[str, Any]:
    for edition in library().editions.values():
        if record := edition.showcase:
            return {"shown": edition, "scenes": list(scenes(edition, record, play_url(edition)))}
    return {}
