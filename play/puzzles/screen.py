"""A puzzle as a page shows it: only what anyone at the table could see."""

from collections.abc import Sequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from play.game.display.cast import names_for
from play.game.display.replay import Replay, replay_of
from play.studies.puzzles import SET_SIZE, Kind, Puzzle, puzzles_of
from rulebook.content.edition import Edition
from rulebook.content.narration import YOU, Names, a_card, whose
from rulebook.display.buttons import Button, go_button
from rulebook.display.layout import Layout, News, bubble, lay_out
from rulebook.display.lines import Quote, quotes_for, tell_with_rule
from rulebook.display.panes import pane
from rulebook.display.questions import NOTHING, Choice, Marking, Question, good_bet, what_call
from rulebook.engine.moves import Event, Move
from rulebook.engine.steps import step_after
from rulebook.engine.table import Table

ON_THE_RULE = 6  # Of ten. If all were, one answer would do for them all.
TOPICS = {
    Kind.CALL: "A good call",
    Kind.NOTHING: "Nothing to call",
    Kind.NOT_YOURS: "Someone else’s call",
    Kind.COVERED: "A covered card",
    Kind.CALLED: "Cards already called",
    Kind.GOOD_BET: "A good bet",
    Kind.BAD_BET: "A bad bet",
}


class Asked(NamedTuple):
    layout: Layout
    story: Sequence[str]
    question: str
    hint: str
    buttons: Sequence[Button]
    marking: Marking | None
    replay: Replay | None


class Miss(NamedTuple):
    number: int
    topic: str
    given: str
    wanted: str
    quotes: Sequence[Quote]


def puzzles_in(edition: Edition, number: int) -> tuple[Puzzle, ...]:
    usual = edition.about.table
    players = max(3, usual.players)  # It takes three for a match to be other people's.
    return puzzles_of(edition.game, players, usual.cards, number)


def puzzles_on(edition: Edition, number: int, rule: str) -> list[Puzzle]:
    """A set in which most are decided by this rule; or nothing, if it decides none."""
    dice = Random(f"{rule}:{number}")
    found = [p for n in dice.sample(range(1, 100_000), 3) for p in puzzles_in(edition, n)]
    on_it = [p for p in found if _deciding(edition, p).rule == rule][:ON_THE_RULE]
    others = [p for p in found if _deciding(edition, p).rule != rule]
    return on_it and dice.sample([*on_it, *others][:SET_SIZE], SET_SIZE)


def question_in(edition: Edition, puzzle: Puzzle) -> Question:
    kind = what_call if puzzle.call else good_bet
    question = kind(edition, puzzle.step.table, _names(puzzle), Move(puzzle.seat, puzzle.call))
    if puzzle.call:
        question = question._replace(text="What would you call?", story=[_story(edition, puzzle)])
    else:  # A link to its card would give away one that is face down.
        sums = [choice._replace(steps=(), played_out=False) for choice in question.choices]
        question = question._replace(choices=sums)
    return question._replace(praise="Right")


def ask(edition: Edition, puzzle: Puzzle, answer: str = "") -> Asked:
    """Marked, if `answer` is one of its choices."""
    question = question_in(edition, puzzle)
    # A caller's bubble would hide the name that the story gives; and no one card decides a bet.
    step = puzzle.step._replace(move=None, events=puzzle.step.events if puzzle.call else ())
    layout, marking = pane(edition, step, _names(puzzle), nearest=puzzle.seat).layout, None
    # A game's captions and dimming would give the answer away.
    buttons = [button._replace(means="", quiet=False) for button in question.buttons]
    if choice := question.chosen(answer):
        marking = _mark(edition, puzzle, question, choice, layout)
        layout, buttons = marking.layout, [go_button(edition, "", "Next")]
    replay = choice and _replay(edition, puzzle, question, choice)
    return Asked(layout, question.story, question.text, question.hint, buttons, marking, replay)


def miss(edition: Edition, number: int, puzzle: Puzzle, given: str = "") -> Miss:
    wanted = question_in(edition, puzzle).right.button.label
    return Miss(number, TOPICS[puzzle.kind], given, wanted, _deciding_words(edition, puzzle))


def _names(puzzle: Puzzle) -> Names:
    return names_for(len(puzzle.step.table.seats), (puzzle.seat,))


def _replay(edition: Edition, puzzle: Puzzle, question: Question, choice: Choice) -> Replay:
    """The visitor's call, and then any that they missed. A bet is a sum, with nothing to play."""
    tried = [(choice, "Suppose that you had called." if choice.answer == NOTHING else "")]
    if not choice.right and puzzle.kind is Kind.CALL:
        missed = question.right, "This is the call that you missed."
        tried = [missed] if choice.answer == NOTHING else [*tried, missed]
    steps = [(step, said) for each, said in tried for step in each.steps]
    if puzzle.kind is Kind.CALLED:
        steps.insert(0, (puzzle.step, ""))
    blind = ((step._replace(before=_unshuffled(step.before)), said) for step, said in steps)
    return replay_of(edition.slug, _names(puzzle), puzzle.seat, blind)


def _unshuffled(table: Table) -> Table:
    """With its face-down cards in the order of their names, so that a link tells nothing."""
    cards = iter(sorted(chain(table.pack, *(seat.hand for seat in table.seats))))
    seats = tuple(seat._replace(hand=tuple(islice(cards, len(seat.hand)))) for seat in table.seats)
    return table._replace(seats=seats, pack=tuple(cards))


def _story(edition: Edition, puzzle: Puzzle) -> str:
    step, names = puzzle.step, _names(puzzle)
    assert step.move
    seat = step.move.seat
    who, card, under = names[seat - 1], step.table.faces[seat], step.before.faces[seat]
    if puzzle.kind is Kind.CALLED or not card:
        return f"{who} has just made a good call: “{edition.wording.verbs[puzzle.call].label}”"
    deed = f"turned up {a_card(card)}" + (f", covering {a_card(under)}" if under else "")
    if edition.game.to_spot:
        who = f"It was {whose(names[step.before.turn - 1])} turn. {who}"
    else:
        deed = f"{'have' if who == YOU else 'has'} just {deed}"
    return f"{who} {deed}. Nobody has called yet."


def _mark(
    edition: Edition, puzzle: Puzzle, question: Question, choice: Choice, layout: Layout
) -> Marking:
    names, answer = _names(puzzle), choice.answer
    if choice.right and puzzle.kind is Kind.CALL:
        layout = pane(edition, choice.steps[-1], names, nearest=puzzle.seat).layout
        choice = choice._replace(reasons=())
    elif puzzle.call:
        layout = layout if puzzle.kind is Kind.CALLED else _judged_table(edition, puzzle, answer)
        choice = _explained(edition, puzzle, choice)
    marking = question.mark(edition, names, choice, layout)
    return marking._replace(
        verdict=marking.verdict + ("" if marking.verdict.endswith("!") else "."),
        quotes=marking.quotes or _deciding_words(edition, puzzle),
    )


def _explained(edition: Edition, puzzle: Puzzle, choice: Choice) -> Choice:
    """A mistake or a near miss. Of a wrong call, only the verdict and its cost are told."""
    step, (tried,) = puzzle.step, choice.steps
    call = edition.wording.verbs[puzzle.call].label
    events = tried.events if puzzle.kind is Kind.CALL else tried.events[:2]
    reasons = []
    if puzzle.kind is Kind.NOT_YOURS:
        reasons.append(f"“{call}” is a good call here, but it is not yours to make.")
    elif puzzle.kind is Kind.COVERED and step.move:
        owner, card = whose(_names(puzzle)[step.move.seat - 1]), step.before.faces[step.move.seat]
        reasons.append(f"A moment ago you could call “{call}” But now {owner} {card} is covered.")
    if choice.answer == NOTHING:
        reasons.append(f"Suppose that you call “{call}”")
    elif puzzle.kind is Kind.CALL:
        events = (tried.events[0], _deciding(edition, puzzle))
        reasons.append("Here is your call, and then the one that you missed:")
    else:
        reasons.append("In a game, this would happen:")
    return Choice(choice.button, choice.right, [tried._replace(events=events)], reasons)


def _deciding(edition: Edition, puzzle: Puzzle) -> Event:
    """The event whose rule the puzzle tests."""
    game, (kind, seat, step, call) = edition.game, puzzle
    if not call:
        return step_after(game, step.table, Move(seat, game.turns[-1])).events[0]
    judged = game.judge(step.table, seat, call)
    spotted = [event for event in step.events if event.kind in game.to_spot]
    # What covers a card is only a turn: the words that decide are the call's.
    covered = spotted and kind is Kind.COVERED
    return judged._replace(rulings=spotted[-1].rulings) if covered else judged


def _deciding_words(edition: Edition, puzzle: Puzzle) -> Sequence[Quote]:
    event = _deciding(edition, puzzle)
    quotes = quotes_for(edition, [tell_with_rule(edition, event, _names(puzzle))])
    return [quote for quote in quotes if quote.lit or quote.leanings]


def _judged_table(edition: Edition, puzzle: Puzzle, answer: str) -> Layout:
    """No cards move, so that the visitor can look again at what decided it."""
    game, table, seat = edition.game, puzzle.step.table, puzzle.seat
    events, bubbles = list(puzzle.step.events), {}
    if puzzle.kind is Kind.CALL:
        events.append(game.judge(table, seat, puzzle.call))
    if answer != NOTHING:
        events.append(game.judge(table, seat, answer))
        bubbles[seat] = bubble(edition, answer, events[-1].verdict)
    return lay_out(game, table, _names(puzzle), News(events, bubbles=bubbles), seat)
