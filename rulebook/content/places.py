"""Every place that a search can open, with the words that stand there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from django.urls import reverse
from django.utils.safestring import SafeString

from rulebook.content.edition import Edition, Library, Passage
from rulebook.content.sections import bare_words, sections_of
from rulebook.content.words import Word, words_in

SHEET = "Sheet"
_QUOTED_RULING = re.compile(r'<span class="ours">.*?</span>', re.DOTALL)


@dataclass(frozen=True)
class Place:
    kind: str
    game: str
    title: str
    url: str
    text: str

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return words_in(self.text)

    @cached_property
    def title_words(self) -> tuple[Word, ...]:
        """The headings are ours, so a sheet is found by its own words alone."""
        return () if self.kind == SHEET else words_in(self.title)

    @cached_property
    def roots(self) -> frozenset[str]:
        return frozenset(root for word in self.title_words + self.words for root in word.roots)


def places_in(library: Library) -> list[Place]:
    games = (place for edition in library.editions.values() for place in _of_edition(edition))
    sources = (_of_source(source.id, html) for source, html in library.sources)
    return [*_of_glossary(library.pages["glossary"]), *games, *sources]


@cache
def _of_source(anchor: str, html: SafeString) -> Place:
    return Place("Source", "", "In our sources", f"{reverse('sources')}#{anchor}", bare_words(html))


@cache
def _of_glossary(html: SafeString) -> tuple[Place, ...]:
    return tuple(_of_page("Glossary", "", reverse("glossary"), html))


@cache
def _of_edition(edition: Edition) -> tuple[Place, ...]:
    name, history = edition.name, reverse("history", args=[edition.slug])
    places = [
        place for passage in edition.passages.values() for place in _of_passage(name, passage)
    ]
    for ruling in edition.rulings.values():
        text = f"{ruling.says} {bare_words(ruling.why)}"
        kind = "House rule" if ruling.house else "Ruling" if ruling.usual else "Optional ruling"
        places.append(Place(kind, name, ruling.title, ruling.url, text))
    for reading in edition.readings.values():
        cases = [f"{side.label}: {bare_words(side.case)}" for side in reading.sides]
        text = " ".join([*cases, bare_words(reading.why)])
        places.append(Place("Reading", name, reading.question, reading.url, text))
    for book in edition.ways.values():
        places.append(Place("Another book", name, book.title, book.url, bare_words(book.about)))
    places += _of_page("History", name, history, edition.history)
    for entry in edition.time_line:
        title, url = f"{entry.when or 'No date'}: {entry.title}", f"{history}#{entry.id}"
        places.append(Place("Time line", name, title, url, bare_words(entry.html)))
    return tuple(places)


def _of_passage(game: str, passage: Passage) -> Iterator[Place]:
    title = f"Rule {passage.number}: {passage.title}" if passage.number else passage.title
    yield Place(SHEET, game, title, passage.url, bare_words(passage.html))
    # A ruling that a note quotes is found once, at its own place.
    note = _QUOTED_RULING.sub("", " ".join([passage.plain, *(p.html for p in passage.parts)]))
    yield Place("Note", game, title, passage.url, bare_words(note))


def _of_page(kind: str, game: str, url: str, html: SafeString) -> Iterator[Place]:
    for section in sections_of(html):
        title = bare_words(section.heading) or kind
        yield Place(kind, game, title, f"{url}#{section.id}".rstrip("#"), bare_words(section.html))
