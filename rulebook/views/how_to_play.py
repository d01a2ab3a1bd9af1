"""The one-minute guide."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.narration import names_in
from rulebook.display.stepper import pane
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition


@rendered_once
def how_to_play(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    pictures = []
    for picture, text in zip(edition.about.minute, edition.minute, strict=True):
        demo = edition.demos[picture.demo]
        step = demo.steps[picture.step]
        pictures.append((text, pane(edition, step, names_in(demo.record)).layout, demo))
    return render(request, "reading/how_to_play.html", {"edition": edition, "pictures": pictures})
