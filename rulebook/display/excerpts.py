"""Showing found words in their context. It is all plain text, for the template to escape."""

from collections.abc import Sequence
from typing import NamedTuple

LENGTH = 260  # Characters, roughly.
LEAD_IN = 90
Span = tuple[int, int]


class Run(NamedTuple):
    text: str
    marked: bool = False


def marked(text: str, spans: Sequence[Span]) -> list[Run]:
    runs, done = [], 0
    for start, end in spans:
        if start >= done:
            runs += [Run(text[done:start]), Run(text[start:end], marked=True)]
            done = end
    return [*runs, Run(text[done:])]


def excerpt(text: str, spans: Sequence[Span]) -> list[Run]:
    """The stretch with the most different words found, cut between words."""
    if len(text) <= LENGTH + LEAD_IN:
        return marked(text, spans)

    def variety(span: Span) -> int:
        return len({text[a:b].lower() for a, b in spans if 0 <= a - span[0] < LENGTH - LEAD_IN})

    first, last = max(spans, key=variety, default=(0, 0))
    start = text.rfind(" ", 0, max(0, first - LEAD_IN)) + 1
    if (stop := text.find(". ", start, first)) >= 0 and start:
        start = stop + 2  # A sentence's opening reads better than the tail of another.
    end = f"{text} ".find(" ", min(len(text), max(start + LENGTH, last)))
    inside = [(a - start, b - start) for a, b in spans if start <= a and b <= end]
    before, after = Run("… " if start else ""), Run(" …" if end < len(text) else "")
    return [before, *marked(text[start:end], inside), after]
