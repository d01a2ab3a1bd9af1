"""What a search finds, best first."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from rulebook.content.places import SHEET, Place
from rulebook.content.words import Word, words_in
from rulebook.display.excerpts import Run, Span, excerpt, marked

LONGEST_QUERY = 200
MOST_WORDS_MENDED = 4  # Guessing at a spelling is slow, and a long query is seldom typed.
# So common that they are neither needed nor marked, unless the query has nothing else.
_LITTLE = "a an and are be by can do does for how i if in is it of on or that the to what when"
LITTLE = {word.form for word in words_in(_LITTLE)}


class Hit(NamedTuple):
    place: Place
    title: list[Run]
    excerpt: list[Run]


class Results(NamedTuple):
    sheets: list[Hit]
    ours: list[Hit]
    partial: bool  # No place has every word, so these have the most.
    suggestion: str


def tidy(query: str) -> str:
    """Printable, and cut short between two words."""
    query = " ".join("".join(filter(str.isprintable, word)) for word in query.split()).strip()
    if len(query) > LONGEST_QUERY:
        return query[: LONGEST_QUERY + 1].rsplit(" ", 1)[0][:LONGEST_QUERY]
    return query


def find(query: str, places: Sequence[Place]) -> Results:
    phrase = words_in(query)
    needed = [word for word in phrase if word.form not in LITTLE] or phrase
    terms = {word.roots for word in needed}
    counts = [sum(bool(term & place.roots) for term in terms) for place in places]
    most, roots = max(counts, default=0), frozenset().union(*terms)
    found = [place for place, count in zip(places, counts, strict=True) if count == most > 0]
    hits = [
        Hit(
            place,
            marked(place.title, _spans(place.title_words, phrase, roots)),
            excerpt(place.text, _spans(place.words, phrase, roots)),
        )
        for place in sorted(found, key=lambda place: _merit(place, phrase, roots), reverse=True)
    ]
    return Results(
        sheets=[hit for hit in hits if hit.place.kind == SHEET],
        ours=[hit for hit in hits if hit.place.kind != SHEET],
        partial=0 < most < len(terms),
        suggestion=_suggestion(query, places) if most < len(terms) else "",
    )


def _merit(place: Place, phrase: Sequence[Word], roots: frozenset[str]) -> tuple[int, ...]:
    in_title = bool(_phrases(place.title_words, phrase))
    return (
        in_title and len(place.title_words) == len(phrase),
        in_title,
        bool(_phrases(place.words, phrase)),
        sum(bool(word.roots & roots) for word in place.title_words),
        # A sheet's rules are otherwise best left in their own order.
        place.kind != SHEET and sum(bool(word.roots & roots) for word in place.words),
    )


def _phrases(words: Sequence[Word], phrase: Sequence[Word]) -> list[Span]:
    return [
        (words[at].start, words[at + len(phrase) - 1].end)
        for at in range(len(words) - len(phrase) + 1)
        if all(asked.roots & words[at + n].roots for n, asked in enumerate(phrase))
    ]


def _spans(words: Sequence[Word], phrase: Sequence[Word], roots: frozenset[str]) -> list[Span]:
    """The whole phrase wherever it stands, or failing that its words."""
    return _phrases(words, phrase) or [(w.start, w.end) for w in words if w.roots & roots]


def _suggestion(query: str, places: Sequence[Place]) -> str:
    """The query, with each word that we lack changed for the nearest that we have."""
    asked = words_in(query)
    if len(asked) > MOST_WORDS_MENDED:
        return ""
    known = {word.form: p.text[word.start : word.end] for p in places for word in p.words}
    if len(asked) > 1 and (joined := "".join(word.form for word in asked)) in known:
        return known[joined].lower()
    mended = query
    for word in reversed(asked):
        if word.form.isalpha() and not any(word.roots & place.roots for place in places):
            longer = sorted((form for form in known if form.startswith(word.form)), key=len)
            for near in (get_close_matches(word.form, known, cutoff=0.78) or longer)[:1]:
                mended = mended[: word.start] + known[near].lower() + mended[word.end :]
    return "" if mended == query else mended
