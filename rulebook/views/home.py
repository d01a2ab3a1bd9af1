"""The home page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.content.edition import Edition
from rulebook.content.library import library
from rulebook.content.narration import names_in
from rulebook.display.stepper import pane


@require_safe
@never_cache  # Its forms start a game, so it holds a token.
def home(request: HttpRequest) -> HttpResponse:
    showing = [each for each in library().editions.values() if each.about.showcase]
    return render(request, "home.html", _showcase(showing[0]) if showing else {})


def _showcase(edition: Edition) -> dict[str, Any]:
    demo = edition.demos[edition.about.showcase]
    panes = [pane(edition, step, names_in(demo.record)) for step in demo.steps]
    return {"shown": edition, "demo": demo, "rule": edition.rules[demo.record.rule], "panes": panes}
