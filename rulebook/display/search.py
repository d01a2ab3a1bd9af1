"""What a search finds, best first; and the index, which is a search for every word."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from math import inf
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from rulebook.content.words import Word, is_english, words_in
from rulebook.display.search_places import SearchPlace, run_of
from rulebook.engine import GAMES

LONGEST_QUERY = 200
NUMBERS = "0-9"  # Their letter, in the index.
MOST_WORDS_MENDED = 4  # Guessing at a spelling is slow, and a long query is seldom typed.
# Roots so common that they are neither needed nor marked, unless the query has nothing else.
_LITTLE = "a an and be by can do for how i if in it of on or that the to what when"
LITTLE = frozenset(_LITTLE.split())
# Other ways to ask for a rule: "Snap 5", "snap-5", "rule no. 5".
BY_NUMBER = rf"\b(?:rule|({'|'.join(GAMES)}))(?:[\s.#-]|no|number)*(\d\d?)\b"
QUOTED = r'["“”„]([^"“”„]*)["“”]'  # These words must stand together, in this order.
MOST_ADDED = 10  # Hits in the added sheets, unless all are asked for. They may be thousands.
SECTIONS = {"sheets": "the sheets’ words", "ours": "our words", "added": "the added sheets"}
EXCERPT, LEAD_IN = 260, 90  # Characters, roughly.
Span = tuple[int, int]


class Hit(NamedTuple):
    place: SearchPlace
    url: str
    title: SafeString
    excerpt: SafeString


class Section(NamedTuple):
    id: str
    name: str
    in_all: int
    hits: list[Hit]


class Results(NamedTuple):
    sections: list[Section]
    partial: bool  # No place has every word, so these have the most.
    suggestion: str

    @property
    def found(self) -> list[Section]:
        return [section for section in self.sections if section.hits]


def tidy(query: str) -> str:
    """Printable, and cut short between two words."""
    query = " ".join("".join(filter(str.isprintable, word)) for word in query.split()).strip()
    if len(query) > LONGEST_QUERY:
        return query[: LONGEST_QUERY + 1].rsplit(" ", 1)[0][:LONGEST_QUERY]
    return query


def find(query: str, index: "WordIndex", every: bool = False) -> Results:
    phrase = words_in(re.sub(BY_NUMBER, r"\1 rule \2", query, flags=re.IGNORECASE))
    roots = {word.root for word in phrase} - LITTLE or {word.root for word in phrase}
    counts = Counter(n for root in roots for n in index.found.get(root, ()))
    by_number = any(word.is_a_rule for word in phrase)
    for n in counts:  # A sheet's name may mean "in that sheet". Alone, it finds no passage.
        if by_number or index.places[n].added:
            named = roots & index.names[index.places[n].game]
            counts[n] += sum(n not in index.found.get(root, ()) for root in named)
    for part in re.findall(QUOTED, query):
        if len(words := words_in(part)) > 1:
            run = run_of(words)
            counts = Counter(
                {n: counts[n] for n in counts if run in " ".join(index.places[n].said)}
            )
    most = max(counts.values(), default=0)
    best = _best_first(
        [index.places[n] for n in sorted(counts) if counts[n] == most], phrase, roots
    )
    sections = []
    for key, name in SECTIONS.items():
        places = [place for place in best if place.section == key]
        shown = places[:MOST_ADDED] if key == "added" and not every else places
        sections.append(Section(key, name, len(places), [_hit(p, phrase, roots) for p in shown]))
    suggestion = _suggestion(query, index.spellings) if most < len(roots) else ""
    return Results(sections, 0 < most < len(roots), suggestion)


def _hit(place: SearchPlace, phrase: Sequence[Word], roots: set[str]) -> Hit:
    title = _marked(place.title, _spans(place.title_words, phrase, roots))
    excerpt = _excerpt(place.text, _spans(place.words, phrase, roots))
    return Hit(place, _url_of(place, phrase, roots), title, excerpt)


def _url_of(place: SearchPlace, phrase: Sequence[Word], roots: set[str]) -> str:
    """Of the very words, unless it was asked for by its title or its number."""
    titled = [word for word in place.title_words if word.root in roots]
    if len({word.root for word in titled}) == len(roots) or any(w.is_a_rule for w in titled):
        return place.url
    spans = _spans(place.words, phrase, roots)
    return place.url_at(_best_of(place.text, spans)[0]) if spans else place.url


def _best_first(
    places: Sequence[SearchPlace], phrase: Sequence[Word], roots: set[str]
) -> list[SearchPlace]:
    run, each = run_of(phrase), [f"<{root}>" for root in roots]

    def merit(place: SearchPlace) -> tuple[float, ...]:
        title, text = place.said
        # A sheet's rules otherwise come before their notes, and in their own order.
        often = inf if place.verbatim else sum(map(text.count, each))
        return run == title, run in title, run in text, sum(map(title.count, each)), often

    return sorted(places, key=merit, reverse=True)


def _phrases(words: Sequence[Word], phrase: Sequence[Word]) -> list[Span]:
    return [
        (words[at].start, words[at + len(phrase) - 1].end)
        for at in range(len(words) - len(phrase) + 1)
        if all(asked.root == words[at + n].root for n, asked in enumerate(phrase))
    ]


def _spans(words: Sequence[Word], phrase: Sequence[Word], roots: set[str]) -> list[Span]:
    """The whole phrase wherever it stands, or failing that its words."""
    return _phrases(words, phrase) or [(w.start, w.end) for w in words if w.root in roots]


def _marked(text: str, spans: Sequence[Span]) -> SafeString:
    html, done = "", 0
    for start, end in spans:
        if start >= done:
            html += format_html("{}<mark>{}</mark>", text[done:start], text[start:end])
            done = end
    return mark_safe(html + escape(text[done:]))


def _best_of(text: str, spans: Sequence[Span]) -> Span:
    """The one that opens the stretch with the most different words found."""

    def variety(span: Span) -> int:
        near = (text[a:b] for a, b in spans if 0 <= a - span[0] < EXCERPT - LEAD_IN)
        return len({word.root for words in near for word in words_in(words)})

    return max(spans, key=variety, default=(0, 0))


def _excerpt(text: str, spans: Sequence[Span]) -> SafeString:
    """Cut between words."""
    if len(text) <= EXCERPT + LEAD_IN:
        return _marked(text, spans)
    first, last = _best_of(text, spans)
    start = text.rfind(" ", 0, max(0, first - LEAD_IN)) + 1
    if (stop := text.find(". ", start, first)) >= 0 and start:
        start = stop + 2  # A sentence's opening reads better than the tail of another.
    end = f"{text} ".find(" ", min(len(text), max(start + EXCERPT, last)))
    inside = [(a - start, b - start) for a, b in spans if start <= a and b <= end]
    before, after = "… " if start else "", " …" if end < len(text) else ""
    return format_html("{}{}{}", before, _marked(text[start:end], inside), after)


def _suggestion(query: str, known: Mapping[str, str]) -> str:
    """The query, with each word that is neither ours nor English changed for our nearest."""
    asked = words_in(query)
    if len(asked) > MOST_WORDS_MENDED:
        return ""
    if len(asked) > 1 and (joined := "".join(word.form for word in asked)) in known:
        return known[joined].lower()
    mended = query
    for word in reversed(asked):
        if word.form.isalpha() and word.form not in known and not is_english(word):
            longer = sorted((form for form in known if form.startswith(word.form)), key=len)
            for near in (get_close_matches(word.form, known, cutoff=0.78) or longer)[:1]:
                mended = mended[: word.start] + known[near].lower() + mended[word.end :]
    return "" if mended == query else mended


class Entry(NamedTuple):
    word: str  # With a capital, if it never stands without one.
    forms: list[str]  # Any others that the edition has.
    sheets: list[tuple[SearchPlace, str]]  # Each with the word's address there.
    ours: list[tuple[SearchPlace, str]]
    added: list[tuple[SearchPlace, str]]  # The best place in each added sheet.


class WordIndex:
    def __init__(self, places: Sequence[SearchPlace]) -> None:
        self.places = places
        self.written: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self.found: dict[str, set[int]] = defaultdict(set)  # Each root's places, by number.
        for number, place in enumerate(places):
            for text, words in ((place.title, place.title_words), (place.text, place.words)):
                for word in words:
                    self.written[word.root][word.form].add(text[word.start : word.end])
                    self.found[word.root].add(number)
        self.names = {g: {word.root for word in words_in(g)} for g in {p.game for p in places}}
        self.spellings = {f: min(s) for forms in self.written.values() for f, s in forms.items()}
        self.letters = sorted({_letter_of(root) for root in self.written})

    def places_of(self, root: str) -> list[SearchPlace]:
        """As a search for it would order them."""
        found = [self.places[number] for number in sorted(self.found[root])]
        return _best_first(found, [Word(0, 0, root, root)], {root})

    def under(self, letter: str) -> list[Entry]:
        roots = (root for root in self.written.keys() - LITTLE if _letter_of(root) == letter)
        return [self._entry(root) for root in sorted(roots, key=_in_order)]

    def _entry(self, root: str) -> Entry:
        forms, phrase = self.written[root], [Word(0, 0, root, root)]
        places = self.places_of(root)
        found = [(place, _url_of(place, phrase, {root})) for place in places if not place.added]
        added = {place.added: place for place in reversed(places) if place.added}
        spellings = set().union(*forms.values())
        named = root in forms and not any(each[0].islower() for each in spellings)
        return Entry(
            min(forms[root], key=lambda each: (len(each), each.isupper(), each)) if named else root,
            sorted(forms.keys() - {root}),
            [(place, url) for place, url in found if place.verbatim],
            [(place, url) for place, url in found if not place.verbatim],
            [(added[slug], added[slug].url) for slug in sorted(added)],
        )


def _letter_of(root: str) -> str:
    return root[0] if "a" <= root[0] <= "z" else NUMBERS


def _in_order(root: str) -> tuple[str, int, str]:
    """Rule 2 comes before rule 10."""
    return root.rstrip("0123456789"), len(root), root
