"""Events as a page tells them, with the sentences and rulings that they rest on."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebook.content.edition import Edition, Passage, Ruling
from rulebook.content.narration import OURS, Names
from rulebook.content.sheet import Clause
from rulebook.engine.moves import Event


class Told(NamedTuple):
    text: str
    ours: bool  # It rests on a ruling of ours.
    verdict: str
    rules: tuple[Passage, ...]  # The chief one first.
    rulings: tuple[Ruling, ...]
    clauses: tuple[Clause, ...]
    rule_lit: Passage  # That of its first clause, or else the chief one.

    @property
    def departs(self) -> bool:
        """A house rule decided it, so the sheet does not agree."""
        return any(ruling.house for ruling in self.rulings)


class Leaning(NamedTuple):
    ruling: Ruling
    way: str  # "A" or "B", if only one side of a reading leans on it.


class Quote(NamedTuple):
    """A sentence of the sheet, its clauses that are running, and our rulings in its gaps."""

    rule: Passage
    leanings: tuple[Leaning, ...] = ()
    lit: tuple[str, ...] = ()

    @property
    def gaps(self) -> set[str]:
        return {ruling.clause for ruling, _ in self.leanings if not ruling.house}

    @property
    def departs(self) -> bool:
        return any(ruling.house and not way for ruling, way in self.leanings)


def tell_with_rule(edition: Edition, event: Event, names: Names) -> Told:
    rules = tuple(edition.rules[rule] for rule in event.rules)
    rulings = tuple(edition.rulings[ruling] for ruling in event.rulings)
    clauses = tuple(edition.clauses[clause] for clause in event.clauses)
    rule_lit = edition.rules[clauses[0].rule] if clauses else rules[0]
    ours = bool(rulings) or edition.wording.sentences[event.kind].endswith(OURS)
    text, verdict = edition.tell(event, names), event.verdict or ""
    return Told(text, ours, verdict, rules, rulings, clauses, rule_lit)


def quotes_for(edition: Edition, *ways: Sequence[Told]) -> tuple[Quote, ...]:
    """For the lines of one table, or of the two sides of a reading."""
    leant_on = [[ruling for told in lines for ruling in told.rulings] for lines in ways]
    leanings = dict.fromkeys(
        Leaning(ruling, "" if all(ruling in other for other in leant_on) else way)
        for way, rulings in zip("AB", leant_on, strict=False)
        for ruling in rulings
    )
    rules = [rule for lines in ways for told in lines for rule in told.rules]
    lit = [clause for lines in ways for told in lines for clause in told.clauses]
    rules += [edition.rules[leaning.ruling.rule] for leaning in leanings]
    return tuple(
        Quote(
            rule,
            tuple(each for each in leanings if each.ruling.rule == rule.id),
            tuple(clause.id for clause in lit if clause.rule == rule.id),
        )
        for rule in dict.fromkeys(rules)
    )
