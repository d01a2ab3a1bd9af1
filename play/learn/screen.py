"""What the learner sees of an attempt at a stage, and of the stars that they have earned."""

from typing import NamedTuple

from play.game.display.replay import Replay, replay_of
from play.web.memory import MOST_STARS, Progress
from rulebook.content.attempts import GO, Attempt
from rulebook.content.edition import Edition
from rulebook.content.stages import Stage
from rulebook.display.buttons import bar, go_button
from rulebook.display.lines import Quote, quotes_for, tell_with_rule
from rulebook.display.panes import pane
from rulebook.engine.moves import Move
from rulebook.engine.steps import step_after

END = "end"
HEADLINES = {
    "won": "Well played!",
    "wrong": "Not this time.",
    "missed": "You missed it.",
    "short": "That was not the goal.",
}


class Earned(NamedTuple):
    number: int
    stage: Stage
    stars: int

    @property
    def lit(self) -> list[bool]:
        return [star < self.stars for star in range(MOST_STARS)]


def stars_after(slips: int) -> int:
    return max(1, MOST_STARS - slips)


def to_play(progress: Progress, after: int = 0) -> int | None:
    """The next stage that has not been won."""
    return next((n for n, t in enumerate(progress.values(), 1) if n > after and not t.stars), None)


def report_on(edition: Edition, progress: Progress) -> dict[str, object]:
    marks = [Earned(n, s, progress[s.slug].stars) for n, s in enumerate(edition.stages, 1)]
    return {
        "marks": marks,
        "learnt": [mark for mark in marks if mark.stars == MOST_STARS],
        "shaky": [mark for mark in marks if 0 < mark.stars < MOST_STARS],
        "unwon": [mark for mark in marks if not mark.stars],
        "stars": sum(mark.stars for mark in marks),
        "most": MOST_STARS * len(marks),
    }


def _replay(edition: Edition, attempt: Attempt) -> Replay:
    """The last move; or a call that was let pass, if nobody else could make it."""
    game, stage, step, said = edition.game, attempt.stage, attempt.step, ""
    if attempt.missed and not step.move:
        call = Move(stage.seat, game.good_calls(step.table, stage.seat)[0])
        step, said = step_after(game, step.table, call), "This is the call that you missed."
    return replay_of(edition.slug, stage.record.names, stage.seat, [(step, said)])


def stage_screen(
    edition: Edition, number: int, attempt: Attempt, progress: Progress, slips: int
) -> dict[str, object]:
    stage, outcome, names = attempt.stage, attempt.outcome, attempt.stage.record.names
    fields: dict[str, object] = {"stage": number}  # What the buttons send.
    earned = 0
    if outcome == "won":
        # Never more than is remembered: an address alone earns nothing.
        earned = min(stars_after(slips), progress[stage.slug].stars)
        following = to_play(progress, after=number)
        fields["stage"] = following or END
        means = edition.stages[following - 1].title if following else "see how you did"
        buttons = [go_button(edition, "", "Next stage" if following else "Finish", means)]
    elif outcome:
        fields["slips"] = max(slips, 1)
        buttons = [go_button(edition, "", "Try again", "with a hint")]
    else:
        fields |= {"slips": slips, "moves": ".".join(attempt.presses)}
        buttons = bar(edition, attempt.step.table, names, stage.seat, GO)
    events = [event for event in attempt.step.events if event.kind not in edition.game.to_spot]
    if missed := attempt.missed:
        # The rival's call would only say the same thing again.
        events = [missed._replace(kind=f"{missed.kind}-missed", verdict=None), *events[1:]]
    lines = [tell_with_rule(edition, event, names) for event in events]
    judged = outcome or any(event.verdict for event in events)
    own_rule = [Quote(edition.rules[stage.rule])]
    return {
        "mark": Earned(number, stage, earned),
        "outcome": outcome,
        "headline": HEADLINES.get(outcome, ""),
        "hint": stage.hint if slips and not outcome else "",
        "layout": pane(edition, attempt.step, names, nearest=stage.seat).layout,
        "lines": lines,
        "quotes": (judged and quotes_for(edition, lines)) or own_rule,
        "replay": judged and _replay(edition, attempt),
        "buttons": buttons,
        "fields": {name: value for name, value in fields.items() if value},
    }
