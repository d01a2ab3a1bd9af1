"""Teaching each rule the first time that it bites."""

from dataclasses import replace

from play.sitting.tally import Tally
from rulebook.engine.moves import Events


def teach(tally: Tally, said: Events) -> tuple[Tally, str]:
    """The tally with these events' rules in it, and the first of them that is news, if any."""
    biting = dict.fromkeys(event.rule for event in said if not event.routine)
    new = tuple(rule for rule in biting if rule not in tally.taught)
    rules = dict.fromkeys([*tally.rules, *(rule for event in said for rule in event.rules)])
    return replace(tally, rules=tuple(rules), taught=tally.taught + new), next(iter(new), "")
