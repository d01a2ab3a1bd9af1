"""Every question that a visitor is asked, and its marking. The engine supplies the answers.

A kind of question is a function of a table, and of the move that a seat has in mind there.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rulebook.content.edition import Edition
from rulebook.content.narration import Names, kind_of, names_in, tell, whose
from rulebook.display import bets
from rulebook.display.buttons import Button, call_button, choice_button, go_button
from rulebook.display.layout import Layout
from rulebook.display.lines import Quote, Told, quotes_for, tell_with_rule
from rulebook.engine.moves import Event, Move
from rulebook.engine.odds import Odds, odds_for
from rulebook.engine.record import Record
from rulebook.engine.steps import Step, step_after, steps_of
from rulebook.engine.table import CENTRE, Cards, Table

NOTHING = "nothing"
MOST_CHOICES = 4  # One row on a phone.


class Choice(NamedTuple):
    button: Button
    right: bool
    steps: Sequence[Step]  # They show why, and hold face-down cards.
    reasons: Sequence[str]  # Said before the steps are told.
    played_out: bool = False  # The steps are the visitor's own mistake, so the table shows them.

    @property
    def answer(self) -> str:
        """As addresses and stored classes have it."""
        return self.button.verb


class Pace(NamedTuple):
    """A right call that a rival made sooner."""

    call: str
    rival: str
    ms: int  # 0, if the rival was not timed.


class Marking(NamedTuple):
    answer: str
    right: bool
    verdict: str
    layout: Layout
    reasons: Sequence[str]
    lines: Sequence[Told]
    quotes: Sequence[Quote]
    pace: Pace | None = None


class Question(NamedTuple):
    seat: int
    text: str
    choices: Sequence[Choice]
    story: Sequence[str] = ()  # What must be known, besides what the table shows.
    hint: str = ""
    praise: str = "Yes"
    pace: Pace | None = None

    @property
    def buttons(self) -> list[Button]:
        return [choice.button for choice in self.choices]

    @property
    def right(self) -> Choice:
        return next(choice for choice in self.choices if choice.right)

    def chosen(self, answer: str) -> Choice | None:
        return next((choice for choice in self.choices if choice.answer == answer), None)

    def mark(self, edition: Edition, names: Names, choice: Choice, layout: Layout) -> Marking:
        rights = " or ".join(each.button.label for each in self.choices if each.right)
        verdict = f"Not quite. The answer is: {rights}"
        if choice.right:
            verdict = f"{self.praise}: {choice.button.label}"
        lines = [tell_with_rule(edition, e, names) for step in choice.steps for e in step.events]
        overlooked = []
        if choice.played_out and self.right.answer in edition.game.calls:
            overlooked = [tell_with_rule(edition, self.right.steps[0].events[0], names)]
        quotes = quotes_for(edition, overlooked + lines)
        pace = self.pace if self.pace and self.pace.call == choice.answer else None
        return Marking(
            choice.answer, choice.right, verdict, layout, choice.reasons, lines, quotes, pace
        )


def what_call(edition: Edition, table: Table, names: Names, move: Move) -> Question:
    game, seat = edition.game, move.seat
    good = game.good_calls(table, seat)
    choices = {}
    for call in game.calls:
        # Any call may be tried, to see what comes of it.
        button = call_button(edition, table, names, seat, call)._replace(inert=False)
        steps, right = [step_after(game, table, Move(seat, call))], call in good
        says = "The table shows what your call would do."
        if right:
            says = "This is what your call does:"
        choices[call] = Choice(button, right, steps, [says], played_out=not right)
    tempting = next(choices[call] for call in (*good, move.verb, *choices) if call in choices)
    says = f"If you had called “{tempting.button.label}” instead:"
    nothing = Choice(go_button(edition, NOTHING, "Nothing"), not good, tempting.steps, [says])
    text = f"You are {names[seat - 1]}. What would you call?"
    return Question(seat, text, [*choices.values(), nothing])


def what_outcome(edition: Edition, table: Table, names: Names, move: Move) -> Question:
    """What the rules decide about this move, whichever kind of move it is."""
    step = step_after(edition.game, table, move)
    judged = next((event for event in step.events if event.verdict), None)
    if not judged:
        return who_next(edition, table, names, move)
    # Best of all is a card that the call is about, and that is not the caller's.
    owners = sorted((*judged.seats, move.seat), key=lambda place: place == move.seat)
    owner = next((place for place in owners if place != CENTRE and table.faces[place]), None)
    if owner and edition.game.has_centre:
        return _where_card(edition, step, names, move, owner)
    return _who_gives(edition, step, names, move)


def who_next(edition: Edition, table: Table, names: Names, move: Move) -> Question:
    step = step_after(edition.game, table, move)
    after, ring = step.table, table.leftwards(move.seat)
    turn = None if after.ending else after.turn
    offered = sorted(ring, key=lambda seat: seat != turn)[: MOST_CHOICES - (not turn)]
    options = {f"seat-{n}": (names[n - 1], n == turn) for n in sorted(offered)}
    if not turn:
        options[NOTHING] = ("Nobody", True)
    return _about(edition, step, names, move, "Whose turn is it then?", options)


def _where_card(edition: Edition, step: Step, names: Names, move: Move, owner: int) -> Question:
    before, after = step.before, step.table
    ring, stays = before.leftwards(move.seat), bool(after.seat(owner).pile)
    pooled = not stays and len(after.centre) > len(before.centre)
    takers = (n for n in ring if len(after.seat(n).hand) > len(before.seat(n).hand))
    taker = next(takers, ring[1] if owner == move.seat else move.seat)
    takers_own = whose(names[taker - 1])
    options = {
        "hand": (f"Under {takers_own} hand", not (stays or pooled)),
        "pile": (f"On {takers_own} pile", False),
        "centre": ("In the centre", pooled),
        NOTHING: ("It stays", stays),
    }
    card = f"{whose(names[owner - 1])} {kind_of(before.seat(owner).pile[-1])}"
    question = _about(edition, step, names, move, f"Where does {card} end up?", options)
    if any(shift.target == (taker, "pile") for event in step.events for shift in event.shifts):
        hand, pile, *rest = question.choices
        on_the_way = pile._replace(reasons=["It does go on that pile, but only on its way."])
        return question._replace(choices=[hand, on_the_way, *rest])
    return question


def _who_gives(edition: Edition, step: Step, names: Names, move: Move) -> Question:
    changes, places = step.table.changes_since(step.before), ("The centre", *names)
    others = [places[n] for n, change in enumerate(changes) if change and n != move.seat]
    own, other = places[move.seat], others[0] if len(others) == 1 else "The others"
    options = {
        "fewer": (f"{own} to {other.replace('The ', 'the ')}", changes[move.seat] < 0),
        "more": (f"{other} to {own}", changes[move.seat] > 0),
        NOTHING: ("Nobody gives", changes[move.seat] == 0),
    }
    return _about(edition, step, names, move, "Who gives cards to whom?", options)


def _about(
    edition: Edition,
    step: Step,
    names: Names,
    move: Move,
    asked: str,
    options: Mapping[str, tuple[str, bool]],  # By answer: its label, and whether it is right.
) -> Question:
    """Says the move that is coming, and asks about it. Every choice then plays that move."""
    game = edition.game
    cards: Cards = ()
    if move.verb in game.calls + game.ties:
        verb = edition.wording.verbs[move.verb]
        deed = f"call{{s}} “{verb.shout or verb.label}”"
    elif move.verb in game.turns[1:]:  # Nobody could answer without knowing the card.
        cards = next(event.cards for event in step.events if event.shown_at)
        deed = f"{move.verb}{{s}}, and turn{{s}} up {{a_card}}."
    else:
        deed = f"{move.verb}{{s}}."
    coming = tell({"": f"Next, {{who}} {deed}"}, Event("", "", move.seat, cards), names)
    choices = [
        Choice(choice_button(answer, label, str(key)), right, [step], ["Watch it happen."])
        for key, (answer, (label, right)) in enumerate(options.items(), 1)
    ]
    return Question(move.seat, f"{coming} {asked}", choices)


def good_bet(
    edition: Edition, table: Table, names: Names, move: Move, odds: Odds | None = None
) -> Question:
    """For a seat that may announce. With no `odds`, nothing is remembered of earlier moves."""
    odds = odds or odds_for(edition.game, table)
    assert odds
    choices = [
        Choice(
            choice_button(answer, f"{answer.title()} bet", answer[0].upper()),
            odds.good == (verb != "turn"),
            [step_after(edition.game, table, Move(move.seat, verb))],
            bets.sums(odds),
            played_out=True,
        )
        for answer, verb in (("good", odds.bet.verb), ("bad", "turn"))
    ]
    hint = "A bet is good if, on average, it gets rid of more cards than it brings you."
    return Question(move.seat, "Is this a good bet?", choices, bets.story(odds, table), hint)


# What a record's [questions] may name.
KINDS = {"call": what_call, "outcome": what_outcome, "next": who_next}


def unknown_kinds(record: Record) -> Iterator[str]:
    known = " or ".join(f'"{kind}"' for kind in KINDS)
    for number, kind in record.questions.items():
        if kind not in KINDS:
            yield f"questions.{number}: this should be {known}."


def unaskable(record: Record) -> Iterator[str]:
    """Why any of a record's questions could never be shown."""
    yield from unknown_kinds(record)
    for number, step in enumerate(steps_of(record)):
        if record.questions.get(number) == "call" and step.table.dealing:
            yield f"questions.{number}: nobody can call while the cards are being dealt."


def ask(edition: Edition, record: Record, step: int, table: Table) -> Question | None:
    """The record's question at this step, about the seat that moves next."""
    kind = record.questions.get(step, "")
    if kind not in KINDS or (kind == "call" and table.dealing):
        return None
    return KINDS[kind](edition, table, names_in(record), record.moves[step])


def on_view(record: Record, step: int, question: Question | None, answer: str) -> Record:
    """The moves that lead to the table on view, with any wrong answer that it plays out."""
    moves = record.moves[:step]
    if question and (choice := question.chosen(answer)) and choice.played_out:
        moves += tuple(each.move for each in choice.steps if each.move)
    return Record(record.game, record.start, moves, names=record.names)
