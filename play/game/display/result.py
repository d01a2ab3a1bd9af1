"""How a game ended, in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.text import capfirst

from play.bots.levels import LEVELS
from play.game.display.cast import names_at
from play.game.display.commentary import seconds
from play.sitting.options import Options
from play.sitting.sitting import Sitting
from play.sitting.skill import skill_in
from play.sitting.tally import Call, Outcome, Score
from rulebook.content.edition import Edition, Reading, Side
from rulebook.content.narration import Names, counted, listed, ordinal, whose, winners_line
from rulebook.display.layout import cameo_of
from rulebook.display.lines import Told, tell_with_rule
from rulebook.engine.table import Table

STOPPED = {
    "loop": "The cards keep coming round in the same order with no match, so we stopped the game.",
    "limit": "The game went on too long to keep, so we stopped it.",
    "host": "A player ended the game before anyone had won.",
}


class Person(NamedTuple):
    name: str  # Nothing, for one person playing alone.
    score: Score
    quickest: str
    outcome: str
    line: str
    head_starts: int  # Good calls that lost to one.
    late: int
    times: list[tuple[str, str]]  # Their usual time and their rival's, if those were measured.

    def __str__(self) -> str:
        return self.line


@dataclass(frozen=True)
class End:
    result: str
    won: bool
    cameos: list[str]
    ran_out: str
    reasons: list[Told]
    stopped: str
    places: list[tuple[str, str]]
    people: list[Person]
    again: dict[str, str]  # The fields of a game like this one.
    numbered: bool  # Others may have had this deal, and a lesson compares their results.
    other_way: tuple[Reading, Side] | None  # If nobody won, it might have gone differently so.


def result_of(sitting: Sitting, options: Options) -> str:
    """Nothing, while the game is still going."""
    table = sitting.table
    if not sitting.closed:
        return ""
    if not (table.ending or table.winners):
        return "Unfinished."
    names = names_at(options, len(table.seats))
    place = sitting.game.place_of(table, options.people[0])
    if place and place > 1 and options.alone:
        return f"You come {ordinal(place)}. {winners_line(table.winners, names, past=True)}"
    return winners_line(table.winners, names)


def people_of(
    edition: Edition, sitting: Sitting, options: Options, calls: Sequence[Call]
) -> list[Person]:
    names, people = names_at(options, len(sitting.table.seats)), []
    game = [edition.name]
    if options.shared:
        game.append(f"deal {options.seed}")
    if len(sitting.bots) > options.company:
        game.append(f"against {LEVELS[options.level].who}")
    for seat in sitting.people:
        name = "" if options.alone else names[seat - 1]
        own = [call for call in calls if call.seat == seat]
        score, skill = sitting.tally.score(own), skill_in(own)
        ms, outcome = sitting.tally.form(seat).quickest, _outcome(sitting, seat, name).strip()
        line = f"{', '.join(game)}: {outcome}. Calls: {score}."
        outcomes = [call.outcome for call in own]
        overtaken = outcomes.count(Outcome.HEAD_START), outcomes.count(Outcome.LATE)
        usual = {names[seat - 1]: skill.usual_ms, rival_of(names, seat): skill.rival_ms}
        times = [(f"{whose(who)} usual time", seconds(t)) for who, t in usual.items() if t]
        quickest = seconds(ms) if ms else ""
        people.append(Person(name, score, quickest, outcome, line, *overtaken, times))
    return people


def rival_of(names: Names, seat: int) -> str:
    return names[seat % 2] if len(names) == 2 else "the quickest rival"


def end_of(
    edition: Edition,
    game_id: str,
    sitting: Sitting,
    options: Options,
    calls: Sequence[Call],
) -> End:
    table, tally = sitting.table, sitting.tally
    names, won = names_at(options, len(table.seats)), bool({*sitting.people} & {*table.winners})
    reasons = [tell_with_rule(edition, event, names) for event in sitting.at.log.conclusions]
    places = ((edition.game.place_of(table, seat), seat) for seat in table.leftwards(1))
    placed = sorted((place, seat) for place, seat in places if place)
    again = options.fields(edition.slug)
    if not options.dealt:  # The same table, from where the visitor took it over.
        kept = ("game", "level", "pace", "hints", "wait")
        again = {name: value for name, value in again.items() if name in kept}
        again |= {"review": game_id, "step": str(tally.joined), "seat": str(options.people[0])}
    return End(
        result=result_of(sitting, options),
        won=won,
        cameos=[cameo_of(names[seat - 1]) for seat in table.winners],
        ran_out=_ran_out(sitting, names),
        reasons=reasons,
        stopped=_why_stopped(sitting, names),
        places=[(ordinal(place), names[seat - 1]) for place, seat in placed] if placed[1:] else [],
        people=people_of(edition, sitting, options, calls),
        again=again,
        numbered=options.shared,
        other_way=None if table.winners else _other_way(edition, table, reasons),
    )


def _ran_out(sitting: Sitting, names: Names) -> str:
    """Where the cards were, if people had none and the centre kept some."""
    table = sitting.table
    out = [names[seat - 1] for seat in sitting.people if table.seat(seat).out]
    if not (out and table.ending and table.centre):
        return ""
    held = [f"{names[n - 1]} had {counted(table.seat(n).held, 'card')}" for n in table.playing]
    held.append(f"the centre had {counted(len(table.centre), 'card')}")
    return f"{listed(out)} ran out of cards. {capfirst(listed(held))}."


def _why_stopped(sitting: Sitting, names: Names) -> str:
    """If the rules did not end the game; and who is left with no place."""
    table, why = sitting.table, STOPPED.get(sitting.closed, "")
    if table.ending or not table.winners:
        return why
    if not why and sitting.skipped:
        why = f"The bots had not finished after {sitting.skipped:,} more moves, so we stopped them."
    left = listed([names[seat - 1] for seat in table.playing])
    return f"{why} {left} still had cards, so the last places are not settled.".strip()


def _other_way(edition: Edition, table: Table, told: Sequence[Told]) -> tuple[Reading, Side] | None:
    for ruling in (ruling for each in told for ruling in each.rulings):
        if reading := edition.readings.get(ruling.reading):
            played = table.readings[reading.name]
            return reading, next(side for side in reading.sides if side.value != played)
    return None


def _outcome(sitting: Sitting, seat: int, name: str) -> str:
    table, tally = sitting.table, sitting.tally
    after, place = f"after {counted(tally.cards, 'card')}", sitting.game.place_of(table, seat)
    if seat in table.winners:
        return f"{name} won {after}"
    if place:
        game = f", in a game won {after}" if tally.cards else ""
        return f"{name} came {ordinal(place)} of {len(table.seats)}{game}"
    if sitting.skipped:
        return f"{name} was out {after}" if name else f"out {after}"
    if table.winners:
        return f"{name} lost {after}"
    return f"{name} played, with no winner {after}" if name else f"no winner {after}"
