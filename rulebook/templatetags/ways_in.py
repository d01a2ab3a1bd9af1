"""The four ways into a game, and the pages that hang under each."""

from typing import NamedTuple

from django import template
from django.urls import reverse

from rulebook.content.edition import Edition
from rulebook.views.common import play_url

register = template.Library()

WAYS = {  # Each page by the name of its address.
    "Rules": {"rules": "With notes", "sheet": "The sheet itself", "demos": "Demos"},
    "Learn": {"how-to-play": "In one minute", "lesson": "Lesson", "puzzles": "Puzzles"},
    "History": {"history": "History"},
    "Play": {"play": "New game", "workbench": "Workbench", "print": "Print a pack"},
}


class Page(NamedTuple):
    name: str
    label: str
    url: str


class Way(NamedTuple):
    name: str
    pages: list[Page]
    here: bool


@register.simple_tag
def ways_in(edition: Edition, here: str) -> list[Way]:
    def url(name: str) -> str:
        return play_url(edition) if name == "play" else reverse(name, args=[edition.slug])

    return [
        Way(way, [Page(name, label, url(name)) for name, label in pages.items()], here in pages)
        for way, pages in WAYS.items()
    ]
