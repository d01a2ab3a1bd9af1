"""What the page of a game in play shows. Nothing face down comes out of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from play.bots import decisions
from play.display.cast import names_at
from play.display.moments import missed
from play.display.result import End
from play.solo.options import LIVE, Options
from play.solo.sitting import Sitting
from play.solo.tally import BLIND_AT
from rulebook.content.edition import Edition, Passage
from rulebook.content.narration import Line, Names, counted, whose, winners_line
from rulebook.display.layout import Layout, lay_out
from rulebook.display.lines import Quote, Told, quotes_for, tell_with_rule
from rulebook.engine.moves import Event, Verdict

Advice = Mapping[str, Event | None]  # By call.
READ_MS = 2600  # At the live pace, how long a verdict stays.
LEARN_MS = 6000  # And how long when there is a new rule to read.


class Button(NamedTuple):
    id: str
    verb: str
    label: str
    means: str
    key: str
    inert: bool


@dataclass(frozen=True)
class Screen:
    goal: str
    target: str
    layout: Layout
    now: list[Line]
    quotes: list[Quote]
    whose_turn: list[str]  # What the mark beside a card shows, for those who listen.
    notes: list[str]
    hint: str
    missed: str
    margin: str
    lessons: list[tuple[str, Passage]]
    log: list[Told]
    buttons: tuple[Button, ...]
    finish: str
    winners: str
    first_winner: bool
    live: bool
    wait: str
    may_share: bool
    end: End | None


def screen_of(edition: Edition, sitting: Sitting, options: Options, end: End | None) -> Screen:
    game, table, scene = sitting.game, sitting.table, sitting.at.scene
    names, goal, live = names_at(options, len(table.seats)), game.goal(table), options.pace == LIVE
    hints, let_pass = options.hints and not sitting.closed, scene.race.missed
    advice = {call: game.advice(table, sitting.seat, call) for call in game.calls}
    told = [tell_with_rule(edition, event, names) for event in scene.events]
    finish = "Finish here" if table.winners else "Skip to the end"
    return Screen(
        goal="You are watching" if sitting.is_out else edition.tell(goal, names).text,
        target=" ".join(goal.cards),
        layout=lay_out(
            table,
            names,
            game.has_centre,
            scene.events,
            scene.changes,
            scene.faces,
            nearest=sitting.seat,
        ),
        now=[each.line for each in told],
        quotes=[quote for quote in quotes_for(edition, told) if quote.leanings],
        whose_turn=[
            whose(names[e.turned_on - 1]) for e in scene.events if e.turned_on and game.to_spot
        ],
        notes=_notes(sitting, names),
        hint="" if sitting.judged or sitting.closed else _hint(edition, advice, names, hints),
        missed=edition.tell(missed(let_pass), names).text if hints and let_pass else "",
        margin=_margin(sitting, names) if live else "",
        lessons=_lessons(edition, sitting),
        log=[tell_with_rule(edition, event, names) for event in reversed(sitting.at.log.latest)],
        buttons=() if sitting.closed else _buttons(edition, sitting, advice, names, live),
        finish=finish if sitting.may_finish and not sitting.closed else "",
        winners=winners_line(table.winners, names) if table.winners else "",
        first_winner=scene.first_winner,
        live=live,
        wait=_wait(sitting) if live and not sitting.closed else "",
        may_share=options.dealt,
        end=end,
    )


def _hint(edition: Edition, advice: Advice, names: Names, hints: bool) -> str:
    """Why a call cannot count is said even with hints off."""
    wanted = (e for e in advice.values() if e and (hints or e.verdict is Verdict.IGNORED))
    return " ".join(filter(None, dict.fromkeys(edition.tell(e, names).text for e in wanted)))


def _call_button(
    edition: Edition, call: str, advice: Event | None, names: Names, judged: bool
) -> Button:
    verb, caption = edition.wording.verbs[call], ""
    if advice and advice.kind in edition.game.advice_kinds:
        caption = edition.tell(advice._replace(kind=f"{advice.kind}-caption"), names).text
    futile = bool(advice and advice.verdict is Verdict.IGNORED)
    return Button(call, call, verb.label, caption or verb.means, verb.key, judged or futile)


def _buttons(
    edition: Edition, sitting: Sitting, advice: Advice, names: Names, live: bool
) -> tuple[Button, ...]:
    verbs = edition.wording.verbs
    turn = verbs["turn"]
    if sitting.at.scene.first_winner:
        label, means = "Play on", "for places"
    elif sitting.judged:
        label, means = "Continue", "when you are ready"
    elif sitting.go_on == "turn":
        label, means = turn.label, turn.means
    else:
        label, means = "Next card", f"{whose(names[sitting.table.turn - 1])} turn"
    late = sitting.at.scene.race.missed_call if live and sitting.judged else None
    buttons = [
        _call_button(edition, call, None, names, judged=False)
        if late and late.verb == call
        else _call_button(edition, call, advice[call], names, sitting.judged)
        for call in sitting.game.calls
    ]
    for name in sitting.game.turns[1:]:
        verb, stakes = verbs[name], _stakes(sitting)
        buttons.append(Button(name, name, verb.label, stakes or verb.means, verb.key, not stakes))
    return (*buttons, Button("go", sitting.go_on, label, means, turn.key, False))


def _stakes(sitting: Sitting) -> str:
    """What announcing would win or lose, if the visitor may announce."""
    if sitting.judged or not (bet := sitting.game.bet(sitting.table, sitting.seat)):
        return ""
    if not decisions.chance(bet, decisions.as_seen(sitting.table), Counter(sitting.table.cards)):
        return f"Hopeless! You’d take {bet.gain}"
    return f"give {bet.shed}, or take {bet.gain}"


def _notes(sitting: Sitting, names: Names) -> list[str]:
    race, notes = sitting.at.scene.race, []
    if race.beaten_by and not race.blind:
        notes.append(f"{names[race.beaten_by - 1]} was quicker this time.")
        if not race.timed:
            odds = max(1, round(race.chance_first * 10))
            notes[0] += f" You speak first in about {odds} in 10 races like this one."
    if race.forestalled:
        notes.append(f"Someone called before you could {race.forestalled}, so you turned no card.")
    if race.blind or (race.false_call and sitting.tally.blind):
        notes.append(
            "After so many false calls, the bots get to speak before you. "
            "Each good call helps to put that right."
        )
    elif race.false_call:
        more = counted(BLIND_AT - sitting.tally.suspicion, "more false call")
        notes.append(f"That counts as a mistake. After {more}, the bots get to speak before you.")
    return notes


def _margin(sitting: Sitting, names: Names) -> str:
    """Times are shown only where there was a clock."""
    delays = [
        (s, ms)
        for s, ms in sitting.at.scene.race.delays
        if s != sitting.seat or sitting.at.scene.race.timed
    ]
    first = [d for n, d in enumerate(delays) if n < 2 or d[0] == sitting.seat]
    return " ".join(f"{names[seat - 1]}: {ms} ms." for seat, ms in first)


def _lessons(edition: Edition, sitting: Sitting) -> list[tuple[str, Passage]]:
    rules = edition.rules
    lessons = [("New rule", rules[rule]) for rule in sitting.at.scene.new_rules]
    if sitting.at.scene.first_heap:
        lessons.append(("There is a heap in the centre", rules[edition.about.centre_rule]))
    return lessons


def _wait(sitting: Sitting) -> str:
    """How many ms until the live game goes on by itself; or nothing, to await a choice."""
    scene = sitting.at.scene
    if sitting.judged:
        if scene.first_winner:
            return ""
        return str(LEARN_MS if scene.new_rules or scene.first_heap else READ_MS)
    if shouts := sitting.bot_shouts():
        return str(round(min(shouts).delay_ms))
    return "" if sitting.game.bet(sitting.table, sitting.seat) else str(sitting.level.beat_ms)
