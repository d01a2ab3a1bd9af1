"""A sheet as a piece of printing: its passages on pages, its pages as held, and its scans."""

import re
from itertools import groupby
from typing import NamedTuple

from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.content.edition import Passage, Sheet
from rulebook.content.sheet import ITALICS, Piece, unwrapped

FOLDED_ONCE = [4, 1, 2, 3]  # The pages of one folded sheet, copied flat: outside, then inside.


class Setting(NamedTuple):
    """A piece, set in type."""

    piece: Piece
    passage: Passage
    html: SafeString
    mark: str  # In the margin: our number for it, unless it has its own.


class SheetPage(NamedTuple):
    number: int
    paragraphs: list[list[Setting]]


class Face(NamedTuple):
    """What is seen at once: one page, or two with the fold between them."""

    label: str
    pages: list[SheetPage]


def folds(edition: Sheet) -> bool:
    return edition.playable and [page.number for page in _pages(edition)] == FOLDED_ONCE


def flat(edition: Sheet) -> list[Face]:
    """In the order of the transcription."""
    pages = _pages(edition)
    if folds(edition):
        return [Face("The outside", pages[:2]), Face("The inside", pages[2:])]
    if len(pages) == 1:
        return [Face("The words", pages)]
    labels = {1: "The front", 2: "The back"} if edition.playable else {}
    return [Face(labels.get(page.number, f"Page {page.number}"), [page]) for page in pages]


def folded(edition: Sheet) -> list[Face]:
    """In reading order."""
    back, front, *inside = _pages(edition)
    return [Face("The front", [front]), Face("Open it", inside), Face("Turn it over", [back])]


def _pages(edition: Sheet) -> list[SheetPage]:
    pages = []
    for number, pieces in groupby(edition.pieces, lambda piece: piece.page):
        paragraphs: list[list[Setting]] = []
        for piece in pieces:
            if "\n" in piece.space or not paragraphs:
                paragraphs.append([])
            paragraphs[-1].append(_set(piece, edition.passages[piece.id]))
        pages.append(SheetPage(number, paragraphs))
    return pages


def _set(piece: Piece, passage: Passage) -> Setting:
    """Every word stays, so that the page's text is the sheet's; asterisks are only hidden."""
    star = "<span hidden>*</span>"
    words = unwrapped(piece.words) if piece.set_as == "text" else piece.words
    html = ITALICS.sub(rf"{star}<em>\1</em>{star}", escape(words))
    if piece.set_as != "text":
        html = re.sub(r".+", r'<span class="set">\g<0></span>', html)
    unnumbered = passage.number and not piece.words[0].isdigit()
    return Setting(piece, passage, mark_safe(html), str(passage.number) if unnumbered else "※")


def in_reading_order(edition: Sheet) -> str:
    """The words as we take them to have been read: page by page, with any broken sentence whole."""
    openings = sorted((p for p in edition.pieces if not p.resumes), key=lambda p: p.page)
    passages = edition.passages
    # The transcription's first piece has nothing before it to part it from another.
    return "".join((p.space or "\n\n") + passages[p.id].words for p in openings).strip()


class Scan(NamedTuple):
    label: str
    small: str
    large: str
    width: int  # Of the small one.
    height: int
    face: int  # The one that it stands beside, from 0.


def shown_scans(edition: Sheet) -> list[Scan]:
    """The faces share them equally, in order, and any that are over come after the last."""
    pictures, scans = edition.scans.pictures, []
    to_a_face = max(1, len(pictures) // len(flat(edition)))
    for number, (_, _, width, height) in enumerate(pictures, 1):
        small, large = (reverse("scan", args=[edition.slug, number, s]) for s in ("small", "large"))
        label, face = f"Scan {number} of {len(pictures)}", (number - 1) // to_a_face
        scans.append(Scan(label, small, large, width, height, face))
    return scans
