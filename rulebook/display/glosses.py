"""All that hangs on one clause of a rule: its notes, rulings, readings, citation and beat."""

from collections import ChainMap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rulebook.content.edition import Edition, NotePart, Passage, Reading, Ruling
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
    citation: str
    beat: str  # Where a demo first lights it, if any does.

    @property
    def holds(self) -> list[str]:
        kinds = {
            **{part.heading.lower(): True for part in self.parts},
            "our rulings": self.rulings,
            "another reading": self.readings or self.rejected,
            "a house rule": self.house_rules,
        }
        return [kind for kind, held in kinds.items() if held]


def glosses_of(edition: Edition, rule: Passage, address: Callable[[str], str]) -> Iterator[Gloss]:
    beats = ChainMap(*map(where_lit, (*rule.demos, *edition.demos.values())))
    for clause in rule.clauses:
        rulings = [ruling for ruling in rule.rulings if ruling.clause == clause.id]
        yield Gloss(
            clause,
            parts=[part for part in rule.parts if part.clause == clause.id],
            rulings=[ruling for ruling in rulings if ruling.usual],
            readings=[each for each in rule.readings if _clause_of(each, rule) == clause.id],
            rejected=[ruling for ruling in rulings if not ruling.usual],
            house_rules=[ruling for ruling in edition.house_rulings if ruling.clause == clause.id],
            citation=in_words(edition, address(clause.url), rule, clause),
            beat=beats.get(clause.id, ""),
        )


def _clause_of(reading: Reading, rule: Passage) -> str:
    """A reading hangs where its rulings do."""
    ours_first = sorted(reading.rulings, key=lambda ruling: not ruling.usual)
    return next((each.clause for each in ours_first if each.rule == rule.id), rule.clauses[0].id)
