"""The pages that step through content: demos, lessons and readings."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse

from rulebook.content.edition import Demo, Edition
from rulebook.content.narration import names_in
from rulebook.display.chart import chart
from rulebook.display.questions import ask
from rulebook.display.stepper import Link, Stepper, pane, show, step_number
from rulebook.engine.steps import parting_step, steps_of
from rulebook.views.common import find, find_edition, rendered_once, toml_response


@rendered_once
def demo(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    edition = find_edition(game)
    found = find(edition.demos, slug, "demo")
    number = step_number(request, len(found.record.moves))
    if not isinstance(number, int):
        return number
    stepper = _demo_step(request, edition, found, number)
    rule = edition.rules[found.record.rule]
    slugs = list(edition.demos)
    if later := slugs[slugs.index(slug) + 1 :]:
        following = edition.demos[later[0]]
        what = "Next demo" if following.record.rule == rule.id else "Next rule"
        onward = Link(f"{what}: {following.record.title}", following.url)
    else:
        onward = Link(f"Play {edition.name}", _play_url(edition))
    stepper.ending = "That is the end of this demo."
    stepper.onward = [onward, Link(f"Back to rule {rule.number}", rule.url)]
    return show(request, "stepper/demo.html", stepper, demo=found, rule=rule, onward=onward)


@rendered_once
def demo_record(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    found = find(find_edition(game).demos, slug, "demo")
    return toml_response(found.path.read_bytes(), found.slug)


@rendered_once
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    parts = [edition.demos[slug] for slug in edition.about.lesson]
    steps = [(part, n) for part in parts for n in range(len(part.record.moves) + 1)]
    number = step_number(request, len(steps) - 1)
    if not isinstance(number, int):
        return number
    part, within = steps[number]
    stepper = _demo_step(request, edition, part, within)
    stepper.number, stepper.last, stepper.take_over = number, len(steps) - 1, ""
    title = edition.rules[part.record.rule].title
    stepper.heading = f"Part {parts.index(part) + 1} of {len(parts)}: {title}"
    stepper.ending = "That is the lesson. You know enough to play."
    stepper.onward = [Link("Play your first game", _play_url(edition))]
    return show(request, "stepper/lesson.html", stepper)


@rendered_once
def reading(request: HttpRequest, game: str, name: str) -> HttpResponse:
    edition = find_edition(game)
    found = find(edition.readings, name, "reading")
    ways = [list(steps_of(side.record)) for side in found.sides]
    last = max(map(len, ways)) - 1
    number = step_number(request, last)
    if not isinstance(number, int):
        return number
    record = found.sides[0].record
    panes = [
        pane(edition, steps[min(number, len(steps) - 1)], names_in(record), side.label)
        for side, steps in zip(found.sides, ways, strict=True)
    ]
    stepper = Stepper(edition, number, last, panes, record.captions.get(number, ""))
    stepper.parting = parting_step(found)
    stepper.ending = "That is the end. Which way would you choose?"
    plays = [_play_url(edition, **{name: side.value}) for side in found.sides]
    stepper.onward = [Link(f"Play way {w}", url) for w, url in zip("AB", plays, strict=True)]
    return show(
        request,
        "stepper/reading.html",
        stepper,
        reading=found,
        rule=edition.rules[found.rule],
        sides=list(zip("AB", found.sides, plays, strict=True)),
        nearer=any(side.nearer for side in found.sides),
        chart=chart(edition, found),
    )


def _demo_step(request: HttpRequest, edition: Edition, demo: Demo, number: int) -> Stepper:
    record, names = demo.record, names_in(demo.record)
    step = list(steps_of(record))[number]
    panes = [pane(edition, step, names)]
    stepper = Stepper(edition, number, len(record.moves), panes, record.captions.get(number, ""))
    if number == 0:
        stepper.rule = edition.rules[record.rule]
    if not step.table.ending:
        stepper.take_over = _play_url(edition, demo=demo.slug, step=str(number))
    if question := ask(edition, record, number, step.table):
        stepper.put(question, step, names, request.GET.get("answer", ""))
    return stepper


def _play_url(edition: Edition, **fields: str) -> str:
    return f"/play/?{urlencode({'game': edition.slug, **fields})}"
