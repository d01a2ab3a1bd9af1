"""Cutting a sheet into its rules and other passages, so that no word is ever retyped."""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.content.files import Cut

LONGEST_CLAUSE = 25  # Words.
_BRACKET = re.compile(r"\[\s*((?:[a-z-]+-\d+[a-z]*[\s,]*)+)\]")


class Piece(Cut):
    """One stretch of the sheet. The pieces, each with the space before it, join to the whole."""

    space: str
    words: str
    breaks_off: bool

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
        laid = dict(cut, page=page, space=space, words=words, breaks_off=breaks_off)
        pieces.append(Piece.model_validate(laid))
        done = start + len(words)
    if len({piece.anchor for piece in pieces}) < len(pieces):
        raise ValueError("two cuts have the same id.")
    return tuple(pieces)


class Clause(NamedTuple):
    """As much of a rule as is carried out at once."""

    id: str
    rule: str
    words: str
    html: SafeString
    url: str


def cut_rule(rule: str, url: str, words: str, openings: Sequence[str]) -> Iterator[Clause]:
    if openings and not words.startswith(openings[0]):
        raise ValueError(f"clauses.{rule}: the first must open with the rule’s first words.")
    cut = [words]
    for opens in openings[1:]:
        before, found, after = cut.pop().partition(f" {opens}")
        if not found:
            raise ValueError(f"clauses.{rule}: the rule does not go on with {opens!r}.")
        cut += [before, opens + after]
    for letter, clause in zip(ascii_lowercase, cut, strict=False):
        if clause.count("*") % 2:
            raise ValueError(f"clauses.{rule}: {rule}{letter} ends in the middle of some italics.")
        if len(clause.split()) > LONGEST_CLAUSE:
            raise ValueError(f"clauses.{rule}: {rule}{letter} is over {LONGEST_CLAUSE} words.")
        bare = clause.replace("*", "")
        yield Clause(rule + letter, rule, bare, sheet_words(clause), url + letter)


def parts_of(text: str) -> list[tuple[tuple[str, ...], str]]:
    """Each part's clauses and words. In a caption or a note, `[snap-1b]` begins a part."""
    opening, *rest = (piece.strip() for piece in _BRACKET.split(text))
    lit = [tuple(ids.replace(",", " ").split()) for ids in rest[::2]]
    parts = list(zip(lit, rest[1::2], strict=True))
    return [((), opening), *parts] if opening else parts


def sheet_words(words: str) -> SafeString:
    """A sheet's words, with the transcription's *asterisks* shown as italics."""
    return mark_safe(re.sub(r"\*([^*]+)\*", r"<em>\1</em>", escape(words)))
