"""Predict, then step: a demo says where to ask, and the engine supplies the answer."""

from collections.abc import Iterator
from typing import NamedTuple

from rulebook.content.edition import Edition
from rulebook.content.narration import Names, names_in
from rulebook.display.buttons import Button, call_button, go_button
from rulebook.engine.moves import Move
from rulebook.engine.record import Record
from rulebook.engine.steps import Step, step_after, steps_of
from rulebook.engine.table import Table

NOTHING = "nothing"


class Answer(NamedTuple):
    right: bool
    explanation: Step  # The move whose events decide the question.
    played_out: bool  # That move is the visitor's own wrong call, so its cost is shown.
    lead_in: str


class Question(NamedTuple):
    seat: int
    text: str
    choices: dict[str, str]
    answers: dict[str, Answer]
    bar: list[Button]

    @property
    def right(self) -> str:
        return next(choice for choice, answer in self.answers.items() if answer.right)

    def verdict_on(self, choice: str) -> str:
        if self.answers[choice].right:
            return f"Yes: {self.choices[choice]}"
        right = (self.choices[other] for other, answer in self.answers.items() if answer.right)
        return f"Not quite. The answer is: {' or '.join(right)}"


def unaskable(record: Record) -> Iterator[str]:
    """Why any of a record's questions could never be shown."""
    for number, step in enumerate(steps_of(record)):
        if record.questions.get(number) == "call" and step.table.dealing:
            yield f"questions.{number}: nobody can call while the cards are being dealt."


def ask(edition: Edition, record: Record, step: int, table: Table) -> Question | None:
    """The question at this step, about the seat that moves next."""
    kind = record.questions.get(step)
    if not kind or (kind == "call" and table.dealing):
        return None
    move = record.moves[step]
    asking = _ask_call if kind == "call" else _ask_outcome
    return asking(edition, table, move, names_in(record))


def on_view(record: Record, step: int, question: Question | None, answer: str) -> Record:
    """The moves that lead to the table on view, with any wrong answer that it plays out."""
    moves = record.moves[:step]
    if question and answer in question.answers and question.answers[answer].played_out:
        moves += (Move(question.seat, answer),)
    return Record(record.game, record.start, moves, names=record.names)


def _ask_call(edition: Edition, table: Table, move: Move, names: Names) -> Question:
    calls = edition.game.calls
    good = edition.game.good_calls(table, move.seat)
    tried = {call: step_after(edition.game, table, Move(move.seat, call)) for call in calls}
    choices = {call: edition.wording.verbs[call].label for call in calls}
    answers = {
        call: Answer(True, tried[call], False, "This is what your call does:")
        if call in good
        else Answer(False, tried[call], True, "The table shows what your call would do.")
        for call in calls
    }
    tempting = next(call for call in (*good, move.verb, *calls) if call in calls)
    lead_in = f"If you had called “{choices[tempting]}”, this is what would happen:"
    answers[NOTHING] = Answer(not good, tried[tempting], False, lead_in)
    text = f"You are {names[move.seat - 1]}. What would you call?"
    # Any call may be tried, to see what comes of it.
    bar = [call_button(edition, table, names, move.seat, c)._replace(inert=False) for c in calls]
    bar.append(go_button(edition, NOTHING, "Nothing"))
    return Question(move.seat, text, choices | {NOTHING: "Nothing"}, answers, bar)


def _ask_outcome(edition: Edition, table: Table, move: Move, names: Names) -> Question:
    name = names[move.seat - 1]
    step = step_after(edition.game, table, move)
    change = step.table.seat(move.seat).held - table.seat(move.seat).held
    right = "more" if change > 0 else "fewer" if change < 0 else NOTHING
    choices = {
        "more": f"{name} gains cards",
        "fewer": f"{name} has fewer cards",
        NOTHING: f"{name} has the same number",
    }
    called = move.verb in edition.game.calls
    deed = f"call “{edition.wording.verbs[move.verb].label}”" if called else move.verb
    answers = {
        choice: Answer(choice == right, step, False, "This is what happens next:")
        for choice in choices
    }
    return Question(
        move.seat,
        f"{name} is about to {deed}{'' if called else '.'} What happens now?",
        choices,
        answers,
        [
            Button("more", "more", choices["more"], "", "1", False, "turn"),
            Button("fewer", "fewer", choices["fewer"], "", "2", False, "turn"),
            go_button(edition, NOTHING, choices[NOTHING]),
        ],
    )
