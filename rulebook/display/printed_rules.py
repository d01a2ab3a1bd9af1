"""The rules on paper or in brief, under any readings and house rules."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from rulebook.content.edition import Edition, Library, Listing, Passage, Reading, Ruling, Side

_QUOTED_RULING = re.compile(r'<span class="ours"><a href="([^"]*)".*?</span>', re.S)


class Change(NamedTuple):
    """A reading or a house rule, played otherwise than we do."""

    switch: Reading
    side: Side
    rulings: list[Ruling]


class PrintedRule(NamedTuple):
    rule: Passage
    plain: SafeString
    rulings: list[Ruling]
    changes: list[Change]


def changes_in(edition: Edition, chosen: Mapping[str, str]) -> list[Change]:
    return [
        Change(switch, side, _rulings_of(edition, name, side))
        for name, switch in edition.switches.items()
        for side in switch.sides[1:]
        if side.value == chosen.get(name)
    ]


def own_rules(edition: Edition, readings: Mapping[str, str], faces: str) -> list[str]:
    """All that a player who knows only our usual way must be told."""
    alike = edition.about.alike.get(faces)
    return ([f"{edition.about.faces[faces]}. {alike}"] if alike else []) + [
        f"{change.switch.question} {change.side.label}." for change in changes_in(edition, readings)
    ]


def _rulings_of(edition: Edition, name: str, side: Side) -> list[Ruling]:
    return [r for r in edition.rulings.values() if r.reading == name and r.way in ("", side.value)]


def printed_rules(
    edition: Edition, changes: Sequence[Change], usual_pack: bool
) -> list[PrintedRule]:
    """A ruling is left out when the reading or the pack that it rests on is changed."""
    changed = {change.switch.name for change in changes}
    lapsed = {ruling.url for ruling in edition.rulings.values() if ruling.reading in changed}
    if not usual_pack and "pack" in edition.rulings:
        lapsed.add(edition.rulings["pack"].url)

    def unless_lapsed(quoted: re.Match[str]) -> str:
        return "" if quoted[1] in lapsed else quoted[0]

    return [
        PrintedRule(
            rule,
            mark_safe(_QUOTED_RULING.sub(unless_lapsed, rule.plain)),
            [ruling for ruling in rule.rulings_to_print if ruling.url not in lapsed],
            [change for change in changes if change.switch.rule == rule.id],
        )
        for rule in edition.rules.values()
    ]


def sources_of(library: Library, changes: Sequence[Change]) -> list[Listing]:
    """What the house rules cite, since a link is no use on paper."""
    cases = "".join(change.side.case for change in changes if change.switch.house)
    numbered = enumerate(library.sources, 1)
    return [Listing(n, s, html) for n, (s, html) in numbered if f'/sources/#{s.id}"' in cases]
