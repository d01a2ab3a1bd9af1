"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.content.library import library
from rulebook.display.buttons import go_button
from rulebook.display.showcase import scenes
from rulebook.views.common import play_url
from rulebook.views.visit import Export, export_of, in_the_edition


@in_the_edition
@require_safe
@never_cache  # Its form starts a game, so it holds a token.
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", showcase(export_of(request)))


def showcase(export: Export | None) -> dict[str, Any]:
    for edition in library().editions.values():
        if record := edition.showcase:
            last = go_button(edition, "", "Play", "a whole game")._replace(url=play_url(edition))
            if export and not export.site:
                last = last._replace(label="Read", means="all the rules", url=edition.url)
            return {"shown": edition, "scenes": list(scenes(edition, record, last))}
    return {}
