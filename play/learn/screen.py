"""What the learner sees of an attempt at a stage."""

from dataclasses import dataclass

from play.game.display.buttons import bet_button
from play.learn.progress import END, Mark, Progress, stars_after, to_play
from rulebook.content.attempts import GO, Attempt
from rulebook.content.edition import Edition
from rulebook.content.narration import whose
from rulebook.display.buttons import Button, call_button, go_button
from rulebook.display.layout import Layout
from rulebook.display.lines import Quote, Told, quotes_for, tell_with_rule
from rulebook.display.stepper import pane

HEADLINES = {
    "won": "Well played!",
    "wrong": "Not this time.",
    "missed": "You missed it.",
    "short": "That was not the goal.",
}


@dataclass(frozen=True)
class StageScreen:
    mark: Mark  # With the stars that this attempt has earned.
    outcome: str
    headline: str
    hint: str
    layout: Layout
    lines: tuple[Told, ...]
    quotes: tuple[Quote, ...]
    buttons: tuple[Button, ...]
    fields: dict[str, object]  # What the buttons send: the address of the page to come.


def stage_screen(
    edition: Edition, number: int, attempt: Attempt, progress: Progress, slips: int
) -> StageScreen:
    stage, outcome = attempt.stage, attempt.outcome
    # Never more than is remembered: an address alone earns nothing.
    earned = min(stars_after(slips), progress[stage.slug].stars) if outcome == "won" else 0
    fields: dict[str, object] = {"stage": number}
    if outcome == "won":
        following = to_play(progress, after=number)
        fields["stage"] = following or END
        means = edition.stages[following - 1].about.title if following else "see how you did"
        buttons = [go_button(edition, "", "Next stage" if following else "Finish", means)]
    elif outcome:
        fields["slips"] = max(slips, 1)
        buttons = [go_button(edition, "", "Try again", "with a hint")]
    else:
        fields |= {"slips": slips, "moves": ".".join(attempt.presses)}
        buttons = _buttons(edition, attempt)
    lines = _lines(edition, attempt)
    own_rule = (Quote(edition.rules[stage.about.rule]),)
    return StageScreen(
        mark=Mark(number, stage, earned),
        outcome=outcome,
        headline=HEADLINES.get(outcome, ""),
        hint=stage.about.hint if slips and not outcome else "",
        layout=pane(edition, attempt.step, stage.record.names, nearest=stage.seat).layout,
        lines=lines,
        quotes=(outcome and quotes_for(edition, lines)) or own_rule,
        buttons=tuple(buttons),
        fields={name: value for name, value in fields.items() if value},
    )


def _lines(edition: Edition, attempt: Attempt) -> tuple[Told, ...]:
    events = [event for event in attempt.step.events if event.kind not in edition.game.to_spot]
    if missed := attempt.missed:
        # The rival's call would only say the same thing again.
        events = [missed._replace(kind=f"{missed.kind}-missed", verdict=None), *events[1:]]
    return tuple(tell_with_rule(edition, event, attempt.stage.record.names) for event in events)


def _buttons(edition: Edition, attempt: Attempt) -> list[Button]:
    game, table = edition.game, attempt.step.table
    seat, names = attempt.stage.seat, attempt.stage.record.names
    turn = edition.wording.verbs["turn"]
    label, means = "Go on", f"{whose(names[table.turn - 1])} turn"
    if table.turn == seat:
        label, means = turn.label, turn.means
    return [
        *(call_button(edition, table, names, seat, call) for call in game.calls),
        *(bet_button(edition, table, seat, verb) for verb in game.turns[1:]),
        go_button(edition, GO, label, means),
    ]
