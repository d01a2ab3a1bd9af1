"""A whole step at once: its table, and all that happened at it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulebook.content.edition import Edition, Side
from rulebook.content.narration import Names, names_in, winners_line
from rulebook.display.layout import Layout, News, bubble, lay_out
from rulebook.display.lines import Quote, Told, quotes_for, tell_with_rule
from rulebook.engine.steps import Step


@dataclass(frozen=True)
class Pane:
    """A table, and what has just happened at it."""

    layout: Layout
    lines: tuple[Told, ...]
    refused: bool
    result: str
    playable: bool  # The cards are dealt, and the game is not over.
    label: str = ""
    to_turn: str = ""


@dataclass(frozen=True)
class Shown:
    """All that one step shows."""

    panes: tuple[Pane, ...]
    quotes: Sequence[Quote]


def pane(edition: Edition, step: Step, names: Names, label: str = "", nearest: int = 1) -> Pane:
    called = bool(step.events and step.events[0].verdict)
    verdict = next((event.verdict for event in step.events if event.verdict), None)
    news = News(
        step.events,
        step.table.changes_since(step.before),
        traces=step.before.faces if called else (),
        bubbles=dict.fromkeys(step.move.seats, bubble(edition, step.move.verb, verdict))
        if step.move and verdict
        else {},
    )
    layout = lay_out(edition.game, step.table, names, news, nearest)
    said = (step.refusal,) if step.refusal else step.events
    lines = tuple(tell_with_rule(edition, event, names) for event in said)
    playable = not (step.table.ending or step.table.dealing)
    to_turn = names[step.table.turn - 1] if playable else ""
    return Pane(layout, lines, bool(step.refusal), result_at(step, names), playable, label, to_turn)


def side_by_side(edition: Edition, sides: Sequence[Side], number: int) -> list[Pane]:
    """Each at this step. One that has stopped stays as it was."""
    return [pane(edition, s.steps[: number + 1][-1], names_in(s.record), s.label) for s in sides]


def result_at(step: Step, names: Names) -> str:
    """A win is said when it happens, and once more when play for places stops."""
    earlier = bool(step.before.winners) and not (step.before is step.table and step.table.ending)
    over = step.table.ending or (step.table.winners and not earlier)
    return winners_line(step.table.winners, names, past=earlier) if over else ""


def show_panes(edition: Edition, *panes: Pane) -> Shown:
    return Shown(panes, quotes_for(edition, *(each.lines for each in panes)))
