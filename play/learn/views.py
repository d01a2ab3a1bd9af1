"""A lesson that you play. The address holds the stage, the presses and the stars."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from play.learn.progress import END, Progress, report_on
from play.learn.screen import stage_screen
from rulebook.content.attempts import attempt_at
from rulebook.content.edition import Edition
from rulebook.views.common import find_edition, play_url, whole_number

MOST_PRESSES = 50  # More than any stage takes.


@require_safe
@gzip_page
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    context: dict[str, object] = {"edition": edition, "play_url": play_url(edition)}
    if not edition.stages:
        context["demos"] = [edition.demos[slug] for slug in edition.about.lesson]
        return render(request, "learn/demos.html", context)
    progress = Progress.read(request.GET.get("stars", ""), len(edition.stages))
    number = _stage_number(request.GET.get("stage", ""), edition, progress)
    if not number:
        context |= {"progress": progress, "report": report_on(edition, progress)}
        return render(request, "learn/end.html", context)
    presses = [*request.GET.get("moves", "").split(".")[:MOST_PRESSES], request.GET.get("move", "")]
    attempt = attempt_at(edition.stages[number - 1], presses)
    slips = whole_number(request.GET.get("slips", "")) or 0
    screen = stage_screen(edition, number, attempt, progress, slips)
    context |= {
        "screen": screen,
        "progress": screen.progress,
        "marks": screen.progress.marks(edition),
        "end_url": screen.progress.url(END),
        # Without JavaScript every press loads a page, which must not lose the keyboard's place.
        "autofocus": "autofocus" if "move" in request.GET else "",
    }
    return render(request, "learn/stage.html", context)


def _stage_number(asked: str, edition: Edition, progress: Progress) -> int | None:
    """The stage asked for, or else the first still to win. None is the end."""
    number = whole_number(asked)
    if number and number <= len(edition.stages):
        return number
    return None if asked == END else progress.to_play()
