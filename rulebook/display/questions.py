"""Predict, then step: a demo says where to ask, and the engine supplies the answer."""

from typing import NamedTuple

from rulebook.content.edition import Edition
from rulebook.content.narration import names_in
from rulebook.engine.moves import Move
from rulebook.engine.record import Record
from rulebook.engine.steps import Step
from rulebook.engine.table import Table

NOTHING = "nothing"


class Answer(NamedTuple):
    right: bool
    explanation: Step  # The move whose events decide the question.
    played_out: bool  # That move is the visitor's own wrong call, so its cost is shown.


class Question(NamedTuple):
    text: str
    choices: dict[str, str]
    answers: dict[str, Answer]

    @property
    def right(self) -> str:
        return next(choice for choice, answer in self.answers.items() if answer.right)


def can_ask(record: Record, step: int) -> bool:
    return record.questions[step] == "outcome" or record.moves[step].verb in record.game.calls


def ask(edition: Edition, record: Record, step: int, table: Table) -> Question | None:
    """The question at this step, about the seat that moves next."""
    if step not in record.questions or not can_ask(record, step):
        return None
    move = record.moves[step]
    asking = _ask_call if record.questions[step] == "call" else _ask_outcome
    return asking(edition, table, move, names_in(record)[move.seat - 1])


def _try(edition: Edition, table: Table, move: Move) -> Step:
    return Step(table, *edition.game.play(table, move))


def _ask_call(edition: Edition, table: Table, move: Move, name: str) -> Question:
    calls = edition.game.calls
    good = edition.game.good_calls(table, move.seat)
    tried = {call: _try(edition, table, Move(move.seat, call)) for call in calls}
    answers = {call: Answer(call in good, tried[call], call not in good) for call in calls}
    answers[NOTHING] = Answer(not good, tried[good[0] if good else move.verb], False)
    choices = {call: edition.wording.verbs[call].label for call in calls}
    return Question(
        f"You are {name}. What would you call?", choices | {NOTHING: "Nothing"}, answers
    )


def _ask_outcome(edition: Edition, table: Table, move: Move, name: str) -> Question:
    step = _try(edition, table, move)
    change = step.table.seat(move.seat).held - table.seat(move.seat).held
    right = "more" if change > 0 else "fewer" if change < 0 else NOTHING
    choices = {
        "more": f"{name} gains cards",
        "fewer": f"{name} has fewer cards",
        NOTHING: "No cards change hands",
    }
    called = move.verb in edition.game.calls
    deed = f"call “{edition.wording.verbs[move.verb].label}”" if called else move.verb
    answers = {choice: Answer(choice == right, step, False) for choice in choices}
    return Question(
        f"{name} is about to {deed}{'' if called else '.'} What happens now?", choices, answers
    )
