"""Teaching each rule the first time that it bites."""

from dataclasses import replace

from play.solo.snapshot import Scene
from play.solo.tally import Tally
from rulebook.engine.moves import Events
from rulebook.engine.table import Table


def teach(tally: Tally, scene: Scene, said: Events, table: Table) -> tuple[Tally, Scene]:
    biting = dict.fromkeys(event.rule for event in said if not event.routine)
    new_rules = tuple(rule for rule in biting if rule not in tally.taught)
    first_heap = bool(table.centre) and not tally.seen_centre
    tally = replace(
        tally,
        rules=tuple(dict.fromkeys([*tally.rules, *(event.rule for event in said)])),
        taught=tally.taught + new_rules,
        seen_centre=tally.seen_centre or first_heap,
    )
    return tally, replace(scene, new_rules=new_rules, first_heap=first_heap)
