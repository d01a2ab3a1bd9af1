"""A reading: one sentence, played both ways."""

from dataclasses import replace
from random import Random

from django.http import HttpRequest, HttpResponse

from rulebook.content.edition import Edition, Reading
from rulebook.display.beats import At, Scene
from rulebook.display.chart import chart
from rulebook.display.panes import show_panes, side_by_side
from rulebook.display.stepper import Link, Stepper
from rulebook.engine.record import Record
from rulebook.views.caching import rendered_once
from rulebook.views.common import find, find_edition, play_url, workbench_url
from rulebook.views.stepping import render_step, step_number


@rendered_once
def reading(request: HttpRequest, game: str, name: str) -> HttpResponse:
    edition = find_edition(game)
    found = find(edition.readings, name, "reading")
    scenes = both_ways(edition, found)
    number = step_number(request, len(scenes) - 1)
    if not isinstance(number, int):
        return number
    # At the table where its effect was measured, since it may need more seats to matter.
    table = {"bots": str(found.trial.players - 1)}
    plays = [play_url(edition, **table, **{name: side.value}) for side in found.sides]

    def what_if(scene: Scene) -> list[Link]:
        so_far = [replace(s.record, moves=s.record.moves[: scene.at.step]) for s in found.sides]
        links = zip("AB", map(workbench_url, so_far), strict=True)
        return [Link(f"What if…? Way {letter}", url) for letter, url in links]

    stepper = Stepper(
        edition,
        scenes,
        last=len(scenes) - 1,
        ending="That is the end. Which way would you choose?",
        onward=[Link(f"Play way {letter}", url) for letter, url in zip("AB", plays, strict=True)],
        from_here=what_if,
    )
    return render_step(
        request,
        "stepper/reading.html",
        stepper,
        number,
        reading=found,
        rule=edition.rules[found.rule],
        sides=list(zip("AB", found.sides, plays, strict=True)),
        chart=chart(edition, found),
        run_it=_run_it(edition, found),
    )


def both_ways(edition: Edition, found: Reading) -> list[Scene]:
    """One for each step."""
    captions, scenes = found.sides[0].record.captions, []
    for number in range(max(len(side.steps) for side in found.sides)):
        both = show_panes(edition, *side_by_side(edition, found.sides, number))
        scenes.append(Scene(At(number), caption=captions.get(number, ""), both=both))
    return scenes


def _run_it(edition: Edition, found: Reading) -> str:
    """The workbench, with a table of the size at which the reading was measured."""
    game, trial, other = edition.game, found.trial, found.sides[1].record.start.readings
    pack = tuple(Random(0).sample(game.pack(trial.cards), trial.cards))
    return workbench_url(Record(game, game.deal(pack, trial.players, other)), tool="usually")
