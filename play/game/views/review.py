"""A closed game, or a record that a visitor has brought: to step through, or to download."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from play.game.display.cast import names_at
from play.game.display.coach import weakest_of, why_of
from play.game.display.commentary import seconds
from play.game.display.graph import across, graph_of
from play.game.display.moments import (
    ask_again,
    kind_of,
    pace_at,
    tell_aside,
    tell_moment,
    tell_turning_point,
    why_none,
)
from play.game.display.result import people_of
from play.game.ladder import quickest_call
from play.sitting.sitting import Sitting
from play.storage.opening import (
    CannotReplay,
    Opened,
    calls_of,
    move_lines,
    open_game,
    start_of,
    whole_record,
)
from play.storage.reviewing import aside_at, highlights_of, step_of
from play.web.visitor import find_saved, for_visitor
from rulebook.content.edition import Edition
from rulebook.content.library import edition_of
from rulebook.content.narration import Names, counted, names_in, whose
from rulebook.display.beats import Scene, Staging
from rulebook.display.questions import NOTHING, Choice, ask
from rulebook.display.stepper import Link, Stepper
from rulebook.engine.moves import Move
from rulebook.engine.record import Record, moves_toml
from rulebook.engine.table import Cards, Table
from rulebook.views.common import from_htmx, play_url, toml_response
from rulebook.views.errors import problem
from rulebook.views.stepping import render_step, step_number, take_over


@require_safe
@for_visitor
def review(
    request: HttpRequest, owner: str, pk: UUID, again: int = -1, seat: int = 0, verb: str = ""
) -> HttpResponse:
    """At step `again`, the seat that called or missed this verb is asked what it would do."""
    saved, options, sitting, _ = opened = open_game(find_saved(owner, pk))
    if not saved.closed:
        return still_open(request)
    # All that the bots played alone is one last step.
    made = sitting.at.made
    seen = made - sitting.skipped
    last = min(made, seen + 1)
    asked = step_number(request, last)
    if not isinstance(asked, int):
        return asked
    number = asked if asked <= seen else made
    edition, start = edition_of(saved.game), start_of(saved)
    step = step_of(saved, start, number)
    tally, theirs = sitting.tally, names_in(start)
    yours = theirs if saved.uploaded else names_at(options, len(theirs))
    # What the seat did before the visitor took it over is not theirs.
    names = yours if number > tally.joined or not tally.joined else theirs
    context: dict[str, Any] = {"saved": saved, "title": start.title}
    if not from_htmx(request):
        context |= _whole_game(edition, opened, start, yours)
        context["on_view"] = across(asked, last or 1)
        if options.alone and (best := quickest_call(request, owner)):
            context["best"] = seconds(best)
    asks = str(number) in saved.questions
    question = ask(edition, whole_record(saved), number, step.table) if asks else None
    caption = saved.captions.get(str(number), "") if saved.uploaded else _mark(sitting, number)
    if number == again:
        coming = aside_at(saved, number + 1).chance
        pace = pace_at(highlights_of(saved, sitting), number, Move(seat, verb), yours)
        question = ask_again(edition, step.table, yours, Move(seat, verb), coming, pace)
    else:  # An aside would give the answer away.
        caption = " ".join([caption, *tell_aside(edition, aside_at(saved, number), yours)]).strip()
    staging = Staging(edition, names, nearest=options.people[0], centre=bool(step.before.centre))
    scenes = staging.scenes(asked, step, caption, question)
    source = {"review": str(saved.pk), "step": str(number), "level": options.level}
    if not saved.uploaded and not step.table.seat(options.people[0]).out:
        source["seat"] = str(options.people[0])

    def from_here(scene: Scene) -> list[Link]:
        if number == again and question and (choice := question.chosen(scene.at.answer)):
            back = Link("Back to the turning points", "#turning-points")
            return [*_play_on(edition, choice, question.seat, source), back]
        what_if = f"/play/{saved.pk}/try/?{urlencode({'step': number, 'answer': scene.at.answer})}"
        return [Link("What if…?", what_if), *take_over(edition, scene, **source)]

    onward = [Link("Your games", "/play/#saved"), Link("Bring a record", "/replay/")]
    stepper = Stepper(edition, scenes, last, "That was the last move.", onward, from_here)
    return render_step(request, "game/review.html", stepper, asked, **context)


def _play_on(edition: Edition, choice: Choice, seat: int, source: dict[str, str]) -> list[Link]:
    """From the table that a second try leaves, which is in no record."""
    (step,) = choice.steps
    table, fields = step.before, source | {"seat": str(seat)}
    if choice.answer != NOTHING:
        table, fields["then"] = step.table, str(step.move)
    if table.seat(seat).out:
        del fields["seat"]
    return [] if table.ending else [Link("Play on from here", play_url(edition, **fields))]


def _whole_game(edition: Edition, opened: Opened, start: Record, names: Names) -> dict[str, Any]:
    """All that stands round the stepper. A step that a script asks for does without it."""
    saved, options, sitting, _ = opened
    highlights, joined = highlights_of(saved, sitting), sitting.tally.joined
    people = [] if saved.uploaded else people_of(edition, sitting, options, calls_of(saved))
    theirs = names_in(start)
    named = ((m, names if m.seat or m.step > joined else theirs) for m in highlights.moments)
    return {
        "review": reverse("review", args=[saved.pk]),
        "graph": graph_of(highlights, names, () if saved.uploaded else options.people),
        "turning_points": [
            tell_turning_point(edition, moment, names) for moment in highlights.turning_points
        ],
        "no_turning_point": why_none(edition, highlights, sum(sum(p.score) for p in people)),
        "moments": [(m.step, tell_moment(edition, m, who), kind_of(m)) for m, who in named],
        "people": people,
        "why": why_of(sitting, names, highlights).line if len(people) == 1 else "",
        "weakest": weakest_of(edition, highlights.moments) if options.alone else None,
        "came_up": sitting.tally.rules,
        "pack": start.start.cards,
        "deal": [(heap, cards) for heap, cards in _heaps(start.start, names) if cards],
        "shuffles": [(n, names[move.seat - 1], move.cards) for n, move in highlights.shuffles],
    }


def _heaps(table: Table, names: Names) -> Iterator[tuple[str, Cards]]:
    for name, seat in zip(names, table.seats, strict=True):
        own = capfirst(whose(name))
        yield from ((f"{own} hand", seat.hand), (f"{own} pile", seat.pile[::-1]))
    yield "The centre", table.centre[::-1]
    yield "The pack" if table.dealing else "Set aside", table.pack


def _mark(sitting: Sitting, step: int) -> str:
    """Where the visitor's own play began and ended."""
    if step and step == sitting.tally.joined:
        return "You took over here."
    skipped = sitting.skipped
    if skipped and step == sitting.at.made:
        return f"The bots played {counted(skipped, 'move')} alone. This is where they stopped."
    return "You skipped to the end from here." if skipped and step == sitting.tally.left else ""


@require_safe
@for_visitor
def record(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    saved = find_saved(owner, pk)
    name = f"{saved.game}-{saved.updated:%Y-%m-%d}-{saved.pk.hex[:6]}"
    try:
        if not open_game(saved).sitting.closed:
            return still_open(request)
        return toml_response(whole_record(saved).to_toml(), name)
    except CannotReplay:
        # It can never be played on, so nothing in it is secret: hand it over just as stored.
        return toml_response(moves_toml(move_lines(saved)) + saved.start, name)


def still_open(request: HttpRequest) -> HttpResponse:
    message = (
        "This game is still going, and its record would show the face-down cards. Finish it first."
    )
    return problem(request, 404, "Not yet", message)
