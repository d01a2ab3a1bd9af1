"""What a TEI file holds: the sheet in its own order, and our matter pointing at it."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from selectolax.lexbor import LexborHTMLParser, LexborNode

from rulebook.content.edition import Edition, Library, Sheet
from rulebook.content.files import Correction, Source
from rulebook.content.sheet import ITALICS, Piece

WayTo = Callable[[str], str]  # From a link to its target, which is "" if it has none.

# Any other element gives only its text.
_ELEMENTS = {
    "p": "p",
    "h4": 'p rend="heading"',
    "em": 'hi rend="italic"',
    "strong": 'hi rend="bold"',
    "abbr": "abbr",
    "blockquote": "quote",
    "ul": 'list rend="bulleted"',
    "ol": 'list rend="numbered"',
    "li": "item",
    "table": "table",
    "tr": "row",
    "th": 'cell role="label"',
    "td": "cell",
}


class Segment(NamedTuple):
    piece: Piece
    number: int | None
    new_page: bool
    words: SafeString


class Note(NamedTuple):
    kind: str
    id: str
    passage: str
    label: str
    prose: SafeString


def blocks_of(edition: Sheet) -> list[list[Segment]]:
    """The pieces, gathered into the transcription's paragraphs."""
    blocks: list[list[Segment]] = []
    passages = edition.passages
    # A sheet with no pages worked out gets no page break, not even a first.
    page = 0 if len({piece.page for piece in edition.pieces}) > 1 else edition.pieces[0].page
    for piece in edition.pieces:
        if not blocks or "\n" in piece.space or piece.set_as != blocks[-1][0].piece.set_as:
            blocks.append([])
        words = _words(piece, edition.citation.corrections)
        blocks[-1].append(Segment(piece, passages[piece.id].number, piece.page != page, words))
        page = piece.page
    return blocks


def _words(piece: Piece, corrections: Sequence[Correction]) -> SafeString:
    words: str = escape(piece.words)
    for slip in (slip for slip in corrections if slip.passage == piece.id):
        choice = '<choice><sic>{}</sic><corr resp="#editors">{}</corr></choice>'
        words = words.replace(escape(slip.reads), format_html(choice, slip.reads, slip.means))
    words = ITALICS.sub(r'<hi rendition="#starred">\1</hi>', words)
    return mark_safe(re.sub(r"\n+", r"\g<0><lb/>", words))


def notes_of(edition: Sheet, way_to: WayTo) -> Iterator[Note]:
    def note(kind: str, name: str, passage: str, label: str, html: str) -> Note:
        return Note(kind, f"{kind}-{name}", passage, label, tei_prose(html, way_to))

    for key, passage in edition.passages.items():
        if passage.plain:
            yield note("gloss", key, key, passage.title or passage.place, passage.plain)
        for n, part in enumerate(passage.parts, 1):
            yield note("comment", f"{key}-{n}", key, part.heading, part.html)
        for ruling in passage.rulings:
            label = ruling.title if ruling.usual else f"{ruling.title} (under the other reading)"
            html = format_html("<p>{}</p>{}", ruling.says, ruling.why)
            yield note("ruling", ruling.id, key, label, html)
        for reading in passage.readings:
            ours, other = reading.sides
            html = format_html(
                "<ul><li><p>Our reading: {}.</p>{}</li><li><p>The other: {}.</p>{}</li></ul>{}",
                *(ours.label, ours.case, other.label, other.case, reading.why),
            )
            yield note("reading", reading.name, key, reading.question, html)
    for ruling in edition.house_rulings if isinstance(edition, Edition) else ():
        html = format_html("<p>{}</p>{}", ruling.says, ruling.why)
        label = f"{ruling.title} (another book’s house rule)"
        yield Note("house-rule", f"ruling-{ruling.id}", ruling.rule, label, tei_prose(html, way_to))


def bibliography_of(library: Library, way_to: WayTo) -> Iterator[tuple[Source, SafeString]]:
    for _, source, html, _ in library.sources:
        yield source, tei_prose(re.sub("</?p>", "", html), way_to)  # A bibl has no paragraphs.


def _as_uri(link: str) -> str:
    page, mark, anchor = re.sub("%(?![0-9A-Fa-f]{2})", "%25", link).partition("#")
    return mark.join(quote(part, safe="%/:?=&;@+$,!*'()") for part in (page, anchor))


def tei_prose(html: str, way_to: WayTo) -> SafeString:
    """Our rendered Markdown as TEI. Citations point into the file's own bibliography."""

    def convert(node: LexborNode) -> str:
        if node.is_text_node:
            return escape(node.text())
        inside, element = "".join(map(convert, node.iter(include_text=True))), node.tag or ""
        if element == "a":
            href = node.attrs.get("href") or ""
            cites = "cite" in (node.attrs.get("class") or "").split()
            target = f"#source-{href.partition('#')[2]}" if cites else way_to(href)
            opening = f'ref target="{escape(_as_uri(target))}"' if target else "ref"
        else:
            opening = _ELEMENTS.get(element, "")
        return f"<{opening}>{inside}</{opening.split()[0]}>" if opening else inside

    return mark_safe(convert(LexborHTMLParser(html).css("body")[0]))
