"""All that hangs on one clause of a rule: notes, rulings, other books, citation and beat."""

from collections import ChainMap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rulebook.content.edition import Edition, NotePart, Passage, Reading, Ruling, Sheet
from rulebook.content.library import library
from rulebook.content.sheet import Clause
from rulebook.display.beats import where_lit
from rulebook.display.references import in_words


class Gloss(NamedTuple):
    clause: Clause
    parts: list[NotePart]
    rulings: list[Ruling]  # In force.
    readings: list[Reading]
    rejected: list[Ruling]  # They hold only under the other reading.
    house_rules: list[Ruling]
    books: list[tuple[Sheet, list[Passage]]]  # Added sheets, and what they say beside it.
    citation: str
    beat: str  # Where a demo first lights it, if any does.

    @property
    def holds(self) -> list[str]:
        kinds = {
            **{part.heading.lower(): True for part in self.parts},
            "our rulings": self.rulings,
            "another reading": self.readings or self.rejected,
            "a house rule": self.house_rules,
            "another book’s words": self.books,
        }
        return [kind for kind, held in kinds.items() if held]


def glosses_of(sheet: Sheet, rule: Passage, address: Callable[[str], str]) -> Iterator[Gloss]:
    demos = sheet.demos.values() if isinstance(sheet, Edition) else ()
    house_rules = sheet.house_rulings if isinstance(sheet, Edition) else ()
    beats = ChainMap(*map(where_lit, (*rule.demos, *demos)))
    for clause in rule.clauses:
        rulings = [ruling for ruling in rule.rulings if ruling.clause == clause.id]
        yield Gloss(
            clause,
            parts=[part for part in rule.parts if part.clause == clause.id],
            rulings=[ruling for ruling in rulings if ruling.usual],
            readings=[each for each in rule.readings if _clause_of(each, rule) == clause.id],
            rejected=[ruling for ruling in rulings if not ruling.usual],
            house_rules=[ruling for ruling in house_rules if ruling.clause == clause.id],
            books=list(library().beside.get(clause.id, {}).items()),
            citation=in_words(sheet, address(clause.url), rule, clause),
            beat=beats.get(clause.id, ""),
        )


def _clause_of(reading: Reading, rule: Passage) -> str:
    """A reading hangs where its rulings do."""
    ours_first = sorted(reading.rulings, key=lambda ruling: not ruling.usual)
    return next((each.clause for each in ours_first if each.rule == rule.id), rule.clauses[0].id)
