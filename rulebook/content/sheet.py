"""Cutting a sheet into its rules and other passages, so that no word is ever retyped."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.content.files import Cut


class Piece(NamedTuple):
    """One stretch of the sheet. The pieces, each with the space before it, join to the whole."""

    id: str
    space: str
    words: str
    resumes: bool
    breaks_off: bool
    page: int
    set_as: str

    @property
    def anchor(self) -> str:
        return f"{self.id}-resumed" if self.resumes else self.id


def cut_sheet(sheet: str, cuts: Sequence[Cut]) -> tuple[Piece, ...]:
    starts: list[int] = []
    for cut in cuts:
        at = sheet.find(cut.opens, starts[-1] + 1 if starts else 0)
        if at < 0:
            raise ValueError(f"cut {cut.id}: the sheet does not go on with {cut.opens!r}.")
        starts.append(at)
    if not starts or sheet[: starts[0]].strip():
        raise ValueError("the first cut must open with the first words of the sheet.")

    broken = {cut.id for cut in cuts if cut.resumes}
    pieces, done, page = [], 0, 1
    for cut, start, end in zip(cuts, starts, [*starts[1:], None], strict=True):
        words = sheet[start:end].rstrip() if end else sheet[start:]
        breaks_off = cut.id in broken and not cut.resumes
        space, page = sheet[done:start], cut.page or page
        pieces.append(Piece(cut.id, space, words, cut.resumes, breaks_off, page, cut.set_as))
        done = start + len(words)
    if len({piece.anchor for piece in pieces}) < len(pieces):
        raise ValueError("two cuts have the same id.")
    return tuple(pieces)


def sheet_words(words: str) -> SafeString:
    """A sheet's words, with the transcription's *asterisks* shown as italics."""
    return mark_safe(re.sub(r"\*([^*]+)\*", r"<em>\1</em>", escape(words)))
