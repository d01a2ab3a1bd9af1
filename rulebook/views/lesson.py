"""A lesson: some demos, one after another."""

from django.http import HttpRequest, HttpResponse

from rulebook.display.demos import show_demo
from rulebook.display.stepper import Link, Stepper
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition, play_url
from rulebook.views.stepping import render_step, step_number


@rendered_once
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    parts = [edition.demos[slug] for slug in edition.about.lesson]
    steps = [(part, n) for part in parts for n in range(len(part.steps))]
    number = step_number(request, len(steps) - 1)
    if not isinstance(number, int):
        return number
    part, within = steps[number]
    title = edition.rules[part.record.rule].title
    stepper = Stepper(
        edition,
        number,
        last=len(steps) - 1,
        shown=show_demo(edition, part, within, request.GET.get("answer", "")),
        ending="That is the lesson. You know enough to play.",
        onward=[Link("Play your first game", play_url(edition))],
        caption=part.record.captions.get(within, ""),
        heading=f"Part {parts.index(part) + 1} of {len(parts)}: {title}",
    )
    return render_step(request, "stepper/lesson.html", stepper)
