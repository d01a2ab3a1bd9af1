"""Every place that a search can open, with the words that stand there."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from urllib.parse import quote, urljoin

from django.utils.text import Truncator
from selectolax.lexbor import LexborHTMLParser, LexborNode

from rulebook.content.edition import Edition, Passage, Sheet
from rulebook.content.words import Word, words_in
from rulebook.display.beats import scenes_of

SHEET, ADDED_SHEET = "Sheet", "Added sheet"
NEAR = 200  # Words this many characters past an anchor are in view with it, even on a phone.
Stops = tuple[tuple[int, str], ...]  # Where each part of a text starts, and that part's address.
_NOT_WORDS = "svg, .cite, .blank, .unseen"
# Controls, tables of cards, and what is found at a place of its own.
_NOT_PROSE = (
    "nav, form, button, .actions, .back, .watch, .choice, .badge, h1 small, h2 small, .copy,"
    " .notice, .table, .scene, blockquote, .leaflet, .rules-in-brief, .difference,"
    " #own-words, #shelf"
)
_words_in = lru_cache(512)(words_in)  # Room for our own places, but not for every added one.


@dataclass(frozen=True)
class SearchPlace:
    kind: str
    game: str
    title: str
    url: str
    text: str
    stops: Stops = ()
    is_prose: bool = False  # A page's own text, in which a browser can find the words.
    added: str = ""  # The slug of its sheet, if the keeper of this copy added that.

    def url_at(self, at: int) -> str:
        """The address of the words at this point of the text."""
        start, url = max((stop for stop in self.stops if stop[0] <= at), default=(0, self.url))
        if not self.is_prose or at - start <= NEAR:
            return url
        runs = re.finditer(r"[\w ,’“”-]+", self.text)
        words = next((run[0] for run in runs if run.end() > at), "")
        fragment = quote(words.strip()).replace("-", "%2D")
        return f"{url}{'' if '#' in url else '#'}:~:text={fragment}"

    @property
    def verbatim(self) -> bool:
        return self.kind in (SHEET, ADDED_SHEET)

    @property
    def section(self) -> str:
        return "added" if self.added else "sheets" if self.verbatim else "ours"

    @property
    def words(self) -> tuple[Word, ...]:
        return _words_in(self.text)

    @cached_property
    def title_words(self) -> tuple[Word, ...]:
        """The headings are ours, so a sheet is found by its own words and its numbers alone."""
        words = words_in(self.title)
        return tuple(word for word in words if word.is_a_rule or not self.verbatim)

    @cached_property
    def said(self) -> tuple[str, str]:
        """The title and the text."""
        return run_of(self.title_words), run_of(self.words)


def run_of(words: Iterable[Word]) -> str:
    """Their roots, as text in which a word or a phrase is quickly found."""
    return "".join(f"<{word.root}>" for word in words)


def places_in_added(sheet: Sheet) -> Iterator[SearchPlace]:
    yield SearchPlace(
        "Added to this copy", "", sheet.name, sheet.url, sheet.about.sheet, added=sheet.slug
    )
    kinds = (ADDED_SHEET, f"Note by {sheet.notes_by}")
    for passage in sheet.passages.values():
        for kind, place in zip(kinds, _of_passage(sheet.name, passage), strict=True):
            if place.text:
                yield replace(place, kind=kind, added=sheet.slug)


def places_in_rules(edition: Edition) -> Iterator[SearchPlace]:
    name = edition.name
    for passage in edition.passages.values():
        yield from _of_passage(name, passage)
    first = next(iter(edition.rules.values())).url
    yield SearchPlace("Note", name, "The order of the rules", first, _bare(edition.about.order))
    for ruling in edition.rulings.values():
        kind = "House rule" if ruling.house else "Ruling" if ruling.usual else "Optional ruling"
        yield SearchPlace(
            kind, name, ruling.title, ruling.url, f"{ruling.says} {_bare(ruling.why)}"
        )
    for switch in edition.switches.values():
        cases = [f"{side.label}: {_bare(side.case)}" for side in switch.sides]
        kind, text = "House rule" if switch.house else "Reading", " ".join(cases)
        yield SearchPlace(kind, name, switch.question, switch.url, f"{text} {_bare(switch.why)}")
    for demo in edition.demos.values():
        captions = (
            (scene.caption, demo.url + (scene.at.query if number else ""))
            for number, scene in enumerate(scenes_of(edition, demo.slug))
        )
        yield SearchPlace("Demo", name, demo.record.title, demo.url, *_joined(captions))


def _of_passage(game: str, passage: Passage) -> Iterator[SearchPlace]:
    number = f"Rule {passage.number}" if passage.number else ""
    title = ": ".join(filter(None, (number, passage.pieces[0].title)))
    title = title or Truncator(_bare(passage.html)).words(4)
    parts = ((_bare(part.html), part.url) for part in passage.clauses or [passage])
    yield SearchPlace(SHEET, game, title, passage.url, *_joined(parts))
    notes = [(passage.plain, passage.url)]
    notes += [(p.html, f"#{p.clause}-note" if p.clause else passage.url) for p in passage.parts]
    # A ruling that a note quotes is found once, at its own place.
    bare = ((_bare(html, f"{_NOT_WORDS}, .ours"), urljoin(passage.url, to)) for html, to in notes)
    yield SearchPlace("Note", game, title, passage.url, *_joined(bare))


def places_on_page(kind: str, game: str, url: str, html: str) -> Iterator[SearchPlace]:
    """One for each heading, and for each item of a list that has an anchor and a name."""
    main = _parsed(html, f"{_NOT_WORDS}, {_NOT_PROSE}").css("main")[0]
    sections: list[tuple[str, list[tuple[str, list[str]]]]] = []  # Each in parts, by anchor.
    heading = kind
    for node in main.traverse(include_text=True):
        if node.tag in ("h1", "h2", "h3"):
            heading = _tidy(node.text())
            sections.append((heading, [(_anchor_at(node), [])]))
        elif node.tag == "li" and node.id and (named := node.css(".when, b")):
            sections.append((" ".join(part.text() for part in named), [(f"#{node.id}", [])]))
        elif node.tag in ("li", "div", "p") and node.id and sections:
            sections[-1][1].append((f"#{node.id}", []))
        elif node.is_text_node and sections:
            sections[-1][1][-1][1].append(node.text())
    for title, parts in sections:
        texts = [_tidy("".join(words)) for _, words in parts]
        texts[0] = texts[0].removeprefix(title).strip()
        urls = [url + anchor for anchor, _ in parts]
        text, stops = _joined(zip(texts, urls, strict=True))
        if text:
            yield SearchPlace(kind, game, title, urls[0], text, stops, is_prose=True)


def _joined(parts: Iterable[tuple[str, str]]) -> tuple[str, Stops]:
    """One text, from each part's words and address."""
    text, stops = "", []
    for words, url in parts:
        if words:
            stops.append((len(text), url))
            text += f"{words} "
    return text.rstrip(), tuple(stops)


def _anchor_at(node: LexborNode) -> str:
    if node.tag == "main" or not node.parent:
        return ""
    return f"#{node.id}" if node.id else _anchor_at(node.parent)


def _parsed(html: str, without: str) -> LexborHTMLParser:
    page = LexborHTMLParser(html.replace(' <a class="cite', '<a class="cite'))
    for node in reversed(page.css(without)):
        node.remove()
    for node in page.css("th, td, p, li"):
        node.insert_after(" · " if node.tag in ("th", "td") else " ")
    for node in page.css("abbr.ed"):
        node.replace_with("[ed.]")
    return page


def _bare(html: str, without: str = _NOT_WORDS) -> str:
    return _tidy(_parsed(html, without).text())


def _tidy(text: str) -> str:
    return " ".join(text.split())
