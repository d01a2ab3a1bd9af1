"""A game's moments in words, and the question that lets one be tried again."""

from typing import NamedTuple

from django.utils.text import capfirst

from play.game.display.commentary import missed, seconds
from play.sitting.highlights import Aside, Highlights, Moment
from play.sitting.skill import too_slow
from play.sitting.tally import Outcome
from rulebook.content.edition import Edition
from rulebook.content.narration import YOU, Names, counted, whose
from rulebook.display import bets
from rulebook.display.questions import Pace, Question, good_bet, what_call
from rulebook.engine.moves import Move
from rulebook.engine.odds import Chance
from rulebook.engine.table import Table

LOST = {
    Outcome.BEATEN: "{} spoke first",
    Outcome.HEAD_START: "{} won with a head start",
    Outcome.LATE: "it arrived late",
}
# What a person's call is called, on the graph and beside its words.
KINDS = {
    Outcome.GOOD: "right",
    **dict.fromkeys(LOST, "beaten"),
    Outcome.MISSED: "missed",
    Outcome.MISTAKEN: "false",
}
BET = "bet"


class TurningPoint(NamedTuple):
    step: int
    text: str
    kind: str
    cost: str  # As in "It cost 6 cards".
    instead: str
    again: str  # Its question's address, within the review's.


def kind_of(moment: Moment) -> str:
    """Nothing, unless a person chose it."""
    return KINDS[moment.call.outcome] if moment.call else BET if moment.seat else ""


def _tell_bet(chance: Chance, names: Names) -> str:
    bet = chance.odds.bet
    stakes = f"The stakes: give away {bet.shed}, or take {bet.gain}."
    return f"{bets.judgement(chance)}. {bets.grounds(chance, names)} {stakes}"


def tell_moment(edition: Edition, moment: Moment, names: Names) -> str:
    event, call, chance = moment.event, moment.call, moment.chance
    if chance:
        deed = "announced" if chance.announced else "only turned a card"
        return f"{names[chance.seat - 1]} {deed}. {_tell_bet(chance, names)}"
    if call and call.outcome in LOST:
        label, own = edition.wording.verbs[call.verb].label, whose(names[call.seat - 1])
        rival = names[moment.by - 1] if moment.by else "someone else"
        text = f"{capfirst(own)} “{label}” was right, but {LOST[call.outcome].format(rival)}"
        if call.ms and call.rival_ms and call.rival_ms < call.ms:
            text += f": {seconds(call.rival_ms)} against {own} {seconds(call.ms)}"
        return f"{text}."
    let_pass = call and call.outcome is Outcome.MISSED
    return edition.tell(missed(event) if let_pass else event, names)


def tell_aside(edition: Edition, aside: Aside, names: Names) -> list[str]:
    bet = [_tell_bet(aside.chance, names)] if aside.chance else []
    return bet + [tell_moment(edition, moment, names) for moment in aside.lost]


def tell_turning_point(edition: Edition, moment: Moment, names: Names) -> TurningPoint:
    """For one of `Highlights.turning_points`."""
    call, name = moment.call, names[moment.seat - 1]
    cost, instead = counted(round(moment.cost), "card"), ""
    if call:
        step, verb = call.step, call.verb
        verbs = edition.wording.verbs
        right = f"Calling “{verbs[moment.right].label}”" if moment.right else "Keeping quiet"
        if call.outcome in LOST and moment.right == verb:
            right = "Being first"
        instead = (
            f"{right} would have left "
            f"{'you' if name == YOU else name} {counted(moment.best, 'card')}, "
            f"not\N{NO-BREAK SPACE}{moment.held}."
        )
    else:
        assert moment.chance
        odds = moment.chance.odds
        step, verb = moment.step - 1, odds.bet.verb
        if odds.wins and odds.losses:
            cost = f"{max(moment.cost, 0.1):.1f} cards, on average"
    # The question is a step's last beat, which is the usual one at any step but the start.
    again = f"{step}-{moment.seat}-{verb}/?step={step}{'' if step else '&beat=9'}"
    text = tell_moment(edition, moment, names)
    return TurningPoint(moment.step, text, kind_of(moment), cost, instead, again)


def why_none(edition: Edition, highlights: Highlights, calls: int) -> str:
    """For a game with no turning point, in which people made or missed so many calls."""
    if not edition.game.card_worth:
        return "This game is not won by cards, so we cannot count any."
    if not any(moment.seat for moment in highlights.moments):
        old = "This game was saved before we kept each call, so we cannot tell."
        return old if calls else "There were none: there was no call to make."
    return "There were none: no slip or lost race cost a card."


def pace_at(highlights: Highlights, step: int, move: Move, names: Names) -> Pace | None:
    """The time to beat, if this call was lost for want of speed."""
    for moment in highlights.moments:
        call = moment.call
        if not (call and call[:4] == (step, move.seat, move.verb, Outcome.BEATEN)):
            continue
        if moment.by and (too_slow(call) or not (call.ms and call.rival_ms)):
            return Pace(call.verb, names[moment.by - 1], call.rival_ms or 0)
    return None


def ask_again(
    edition: Edition,
    table: Table,
    names: Names,
    move: Move,
    chance: Chance | None,
    pace: Pace | None,
) -> Question | None:
    """Nothing, if the seat had no such choice at this table. `chance` is the next step's."""
    if edition.game.refusal(table, move):
        return None
    if chance and move.verb == chance.odds.bet.verb:
        return good_bet(edition, table, names, move, chance.odds)
    if move.verb not in edition.game.calls:
        return None
    question = what_call(edition, table, names, move)
    if pace:
        question = question._replace(pace=pace, praise="The right call")
    you = names[move.seat - 1] == YOU
    return question._replace(text="Try it again. What would you call?") if you else question
