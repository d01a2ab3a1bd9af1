"""Cutting a sheet into its rules and other passages, so that no word is ever retyped."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from rulebook.content.files import Cut

LONGEST_CLAUSE = 25  # Words, in a rule that runs.
# Asterisks that hug some words. Any other is a footnote's mark, a sum or an ornament, and stays.
ITALICS = re.compile(r"(?<![\w*\\])\*(?![\s.,;:)])((?:[^*\n]|\n(?!\n))++)(?<![\s(\\])\*(?![\w*])")
CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # No page or XML can hold them.
_ITEM = re.compile(r"\s*(?:$|[-–—•*·]\s|\(?(?:\d{1,3}|[a-z]|[ivx]+)[.)]\s)")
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
        opens, since = cut.opens.strip(), starts[-1] + 1 if starts else 0
        if (at := sheet.find(opens, since)) < 0 and (found := _typed(opens).search(sheet, since)):
            at = found.start()
        if at < 0:
            raise ValueError(f"cut {cut.id}: the sheet does not go on with {cut.opens!r}.")
        starts.append(at)
    if not starts or sheet[: starts[0]].strip():
        raise ValueError("the first cut must open with the first words of the sheet.")

    broken = {cut.id for cut in cuts if cut.resumes}
    for alone in broken - {cut.id for cut in cuts if not cut.resumes}:
        raise ValueError(f"cut {alone}: it resumes, but no other cut has its id.")
    pieces, done, page = [], 0, 1
    for cut, start, end in zip(cuts, starts, [*starts[1:], None], strict=True):
        words = sheet[start:end].rstrip() if end else sheet[start:]
        if not words.strip():
            raise ValueError(f"cut {cut.id}: it has no words.")
        breaks_off = cut.id in broken and not cut.resumes
        space, page = sheet[done:start], cut.page or page
        laid = dict(cut, page=page, space=space, words=words, breaks_off=breaks_off)
        pieces.append(Piece.model_validate(laid))
        done = start + len(words)
    if len({piece.anchor for piece in pieces}) < len(pieces):
        raise ValueError("two cuts have the same id.")
    return tuple(pieces)


def _typed(opens: str) -> re.Pattern[str]:
    """Nobody can see which space a sheet has, or easily type its quote marks."""
    words = (re.sub("[\"'“”‘’]", "[\"'“”‘’]", re.escape(word)) for word in opens.split())
    return re.compile(r"\s+".join(words))


class Clause(NamedTuple):
    """As much of a rule as is carried out at once."""

    id: str
    rule: str
    words: str
    html: SafeString
    url: str
    space: str  # Before it.


def cut_rule(rule: str, url: str, words: str, openings: Sequence[str]) -> Iterator[Clause]:
    if len(openings) > len(ascii_lowercase):
        raise ValueError(f"clauses.{rule}: there are more than the letters a to z.")
    patterns = [_typed(opens).pattern for opens in openings]
    if patterns and not re.match(patterns[0], words):
        raise ValueError(f"clauses.{rule}: the first must open with the rule’s first words.")
    cut = ["", unwrapped(words)]
    for opens, pattern in zip(openings[1:], patterns[1:], strict=True):
        cut[-1:] = split = re.split(rf"(?<=\S)(\s+)(?={pattern})", cut[-1], maxsplit=1)
        if len(split) == 1:
            raise ValueError(f"clauses.{rule}: the rule does not go on with {opens!r}.")
    for letter, space, clause in zip(ascii_lowercase, cut[::2], cut[1::2], strict=False):
        bare = ITALICS.sub(r"\1", clause)
        yield Clause(rule + letter, rule, bare, sheet_words(clause), url + letter, space)


def unwrapped(words: str) -> str:
    """Without the line breaks that only fitted prose to a width. Those of verse or a list stay."""
    lines = words.split("\n")
    if len(lines) > 2 and all(line.lstrip("“‘\"' \t")[:1].isupper() for line in lines[1:] if line):
        return words
    return "".join(a + (" " if _wraps(a, b) else "\n") for a, b in pairwise(lines)) + lines[-1]


def _wraps(line: str, following: str) -> bool:
    runs_on = len(line) >= 30 and following.lstrip()[:1].islower()
    return (runs_on or 55 <= len(line) <= 100) and not _ITEM.match(following)


def parts_of(text: str) -> list[tuple[tuple[str, ...], str]]:
    """Each part's clauses and words. In a caption or a note, `[snap-1b]` begins a part."""
    opening, *rest = (piece.strip() for piece in _BRACKET.split(text))
    lit = [tuple(ids.replace(",", " ").split()) for ids in rest[::2]]
    parts = list(zip(lit, rest[1::2], strict=True))
    return [((), opening), *parts] if opening else parts


def sheet_words(words: str) -> SafeString:
    """A sheet's words, with the transcription's *asterisks* shown as italics."""
    return mark_safe(ITALICS.sub(r"<em>\1</em>", escape(CONTROLS.sub(" ", words))))
