"""The one bar of buttons. A call looks the same, and has the same key, wherever it is made."""

from typing import NamedTuple

from rulebook.content.edition import Edition
from rulebook.content.narration import Names, whose
from rulebook.display.bets import caption
from rulebook.engine.moves import Verdict
from rulebook.engine.table import Table


class Button(NamedTuple):
    id: str
    verb: str
    label: str
    means: str
    key: str
    inert: bool
    role: str  # "call", "turn" or "go".
    quiet: bool = False  # It cannot be good just now, whichever cards are showing.
    url: str = ""  # If it is a link, and sends no form.


def bar(edition: Edition, table: Table, names: Names, seat: int, go: str) -> list[Button]:
    """All that a seat can press: its calls, any bet, and last the button that sends `go`."""
    turn = edition.wording.verbs["turn"]
    label, means = "Go on", f"{whose(names[table.turn - 1])} turn"
    if table.turn == seat:
        label, means = turn.label, turn.means
    return [
        *(call_button(edition, table, names, seat, call) for call in edition.game.calls),
        *(_bet_button(edition, table, seat, verb) for verb in edition.game.turns[1:]),
        go_button(edition, go, label, means),
    ]


def call_button(edition: Edition, table: Table, names: Names, seat: int, call: str) -> Button:
    verb, advice = edition.wording.verbs[call], edition.game.advice(table, seat, call)
    means = edition.tell(advice._replace(kind=f"{advice.kind}-caption"), names)
    inert = advice.verdict is Verdict.IGNORED
    return Button(call, call, verb.label, means, verb.key, inert, "call", bool(advice.verdict))


def _bet_button(edition: Edition, table: Table, seat: int, name: str) -> Button:
    verb, bet = edition.wording.verbs[name], edition.game.bet(table, seat)
    means = caption(bet, table) if bet else verb.means
    return Button(name, name, verb.label, means, verb.key, not bet, "turn")


def choice_button(verb: str, label: str, key: str) -> Button:
    return Button(verb, verb, label, "", key, False, "turn")


def go_button(edition: Edition, verb: str, label: str, means: str = "") -> Button:
    """The last in every bar: turning, going on, or calling nothing."""
    return Button("go", verb, label, means, edition.wording.verbs["turn"].key, False, "go")
