"""The rules on paper, under any readings and house rules."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from rulebook.content.edition import Library, Listing, Passage, Reading, Ruling, Side
from rulebook.content.ruleset import FACES, Ruleset

_QUOTED_RULING = re.compile(r'<span class="ours"><a href="([^"]*)".*?</span>', re.S)


class ChangeBox(NamedTuple):
    """A reading or a house rule, played otherwise than we do."""

    switch: Reading
    side: Side
    rulings: list[Ruling]


class PrintedRule(NamedTuple):
    rule: Passage
    as_on_the_sheet: bool
    plain: SafeString  # Nothing, if these rules have no use for the rule.
    rulings: list[Ruling]
    changes: list[ChangeBox]


def printed_rules(ruleset: Ruleset) -> list[PrintedRule]:
    """One set of rules, as they are played: nothing is printed that a choice has made untrue."""
    edition, own, changes = ruleset.edition, _own_words(ruleset), ruleset.changes
    changed = {switch.name for switch, _ in changes}
    lapsed = {r.url for r in edition.rulings.values() if r.reading in changed or r.id in own}
    rewritten = {*_own_words(ruleset.but(FACES, "")), *(switch.rule for switch, _ in changes)}

    def unless_lapsed(quoted: re.Match[str]) -> str:
        return "" if quoted[1] in lapsed else quoted[0]

    def worded(rulings: Iterable[Ruling]) -> list[Ruling]:
        said = ((r, own.get(r.id, r.says)) for r in rulings)
        return [r.model_copy(update={"says": says}) for r, says in said if says]

    def box(switch: Reading, side: Side) -> ChangeBox:
        rulings = (ruling for ruling in switch.rulings if ruling.value in ("", side.value))
        return ChangeBox(switch, side, worded(rulings))

    def printed(rule: Passage) -> PrintedRule:
        if own.get(rule.id) == "":
            return PrintedRule(rule, False, SafeString(), [], [])
        words = f"<p>{own[rule.id]}</p>" if rule.id in own else rule.plain
        plain = _QUOTED_RULING.sub(unless_lapsed, words)
        holding = (r for r in rule.rulings if r.printed and r.usual and r.reading not in changed)
        return PrintedRule(
            rule,
            rule.id not in rewritten,
            mark_safe(plain),
            worded(ruling for ruling in holding if f'"{ruling.url}"' not in plain),
            [box(switch, side) for switch, side in changes if switch.rule == rule.id],
        )

    return [printed(rule) for rule in edition.rules.values()]


def _own_words(ruleset: Ruleset) -> dict[str, SafeString]:
    """For each rule or ruling that these choices alter. It is empty if they leave it no use."""
    edition = ruleset.edition
    played, usual = ruleset.values, Ruleset.of(edition, {}).values
    own = {}
    for key, sentences in edition.as_played.items():
        said = [sentence.html for sentence in sentences if sentence.holds(played)]
        if said != [sentence.html for sentence in sentences if sentence.holds(usual)]:
            own[key] = mark_safe(" ".join(said) if all(said) else "")
    return own


def sources_of(library: Library, ruleset: Ruleset) -> list[Listing]:
    return cited_in(library, (side.case for switch, side in ruleset.changes if switch.house))


def cited_in(library: Library, prose: Iterable[str]) -> list[Listing]:
    """To be listed, since a link is no use on paper."""
    html = "".join(prose)
    return [each for each in library.sources if f'/sources/#{each.source.id}"' in html]
