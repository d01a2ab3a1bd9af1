"""The few words under the table: what has just happened, and what the table is waiting for."""

from typing import NamedTuple

from play.game.display.moments import missed
from play.sitting.calls import Call, Outcome
from play.sitting.sitting import Sitting
from play.sitting.tally import BLIND_AT
from rulebook.content.edition import Edition
from rulebook.content.narration import Names, counted, whose, winners_line
from rulebook.display.lines import Told, tell_with_rule
from rulebook.engine.moves import Verdict

CALL_OR_GO = "Call, or go on."


class Headline(NamedTuple):
    text: str
    told: Told  # The event whose rule it links to, with the rulings of the whole move.
    verdict: str


def headline(edition: Edition, sitting: Sitting, names: Names) -> Headline | None:
    events = sitting.at.scene.headline
    if not events:
        return None
    told = [tell_with_rule(edition, event, names) for event in events]
    verdict = next((event.verdict for event in events if event.verdict), None)
    at = next((n for n, event in enumerate(events) if event.verdict), len(events) - 1)
    rulings = tuple(ruling for each in told for ruling in each.rulings)[:1]
    chief = told[at]._replace(rules=told[at].rules[:1], rulings=rulings)
    return Headline(edition.tell_briefly(events, names), chief, verdict or "")


def note(edition: Edition, sitting: Sitting, names: Names, hints: bool) -> str:
    """The one thing most worth adding, for the people playing."""
    scene, alone = sitting.at.scene, len(sitting.people) == 1
    if scene.forestalled:
        return f"Someone called before you could {scene.forestalled}."
    for call in scene.calls:
        form, who = sitting.tally.form(call.seat), "you" if alone else names[call.seat - 1]
        if call.outcome is Outcome.MISTAKEN and not form.blind:
            more = counted(BLIND_AT - form.suspicion, "more mistake")
            return f"{more}, and others get to call before {who}."
        if scene.spoke_last or form.blind:
            return f"After so many mistakes, others call before {who}. Good calls mend that."
        if call.outcome is Outcome.BEATEN:
            return _beaten(sitting, names, call)
    if times := [f"{names[v.seat - 1]} {seconds(v.ms)}" for v in scene.voices if v.ms is not None]:
        return ", ".join(times[:3]) + "."
    if hints and scene.missed:
        return edition.tell(missed(scene.missed[0]), names).text
    return ""


def prompt(sitting: Sitting, names: Names, waits: bool) -> str:
    """A wait always has words, and they are the same whether or not there is a call to make."""
    table = sitting.table
    if table.winners and (sitting.at.scene.first_winner or sitting.all_out):
        return winners_line(table.winners, names, past=not sitting.at.scene.first_winner)
    if sitting.judged:
        return "Go on." if waits else ""
    if table.turn in sitting.people:
        turn = whose(names[table.turn - 1])
        then = "Call, or go on: turn a card." if any(table.faces) else "Turn your top card."
        return f"{turn[0].upper()}{turn[1:]} turn. {then}"
    if waits:
        return CALL_OR_GO
    return "You are out." if sitting.all_out else ""


def hint(edition: Edition, sitting: Sitting, names: Names, hints: bool) -> str:
    """When each call would be good. Why one cannot count is said even with hints off."""
    if sitting.judged or sitting.closed:
        return ""
    game, table = sitting.game, sitting.table
    advice = (game.advice(table, seat, call) for seat in sitting.people for call in game.calls)
    wanted = (each for each in advice if each and (hints or each.verdict is Verdict.IGNORED))
    return " ".join(filter(None, dict.fromkeys(edition.tell(each, names).text for each in wanted)))


def seconds(ms: int) -> str:
    return f"{ms / 1000:.2f} s"


def _beaten(sitting: Sitting, names: Names, call: Call) -> str:
    scene = sitting.at.scene
    # The quicker caller is the one who was right, not one who spoke first by mistake.
    right = (v for v in scene.voices if v.verb == call.verb and v.verdict is Verdict.GOOD)
    first = next(right, scene.voices[0])
    said = f"{names[first.seat - 1]} was quicker"
    if call.ms is not None and first.ms is not None:
        return f"{said}, by {seconds(max(call.ms - first.ms, 10))}."
    if first.seat in sitting.people or sitting.live:
        return f"{said}."
    return f"{said}. You win about {max(1, round(scene.chance_first * 10))} in 10 such races."
