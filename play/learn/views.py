"""A lesson that you play. The address holds the stage and presses; the browser, stars and slips."""

import re
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from play.learn.progress import END, Progress, ended, report_on, to_play, with_stars
from play.learn.screen import stage_screen
from play.web.memory import FORGOTTEN, Tries, recall_tries, remember_tries
from rulebook.content.attempts import attempt_at
from rulebook.content.edition import Edition
from rulebook.views.common import find_edition, play_url, whole_number
from rulebook.views.links import name_unknown

MOST_PRESSES = 50  # More than any stage takes.


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    name_unknown(request, ("stage", "stars", "slips", "moves", "move"))
    context: dict[str, object] = {"edition": edition, "play_url": play_url(edition)}
    if not edition.stages:
        context["demos"] = [edition.demos[slug] for slug in edition.about.lesson]
        return render(request, "learn/demos.html", context)
    progress = recall_tries(request, edition)
    if request.method == "POST":  # Forget my stars.
        return _keep(request, edition, dict.fromkeys(progress, Tries()), "")
    if re.fullmatch("[0-3]+", digits := request.GET.get("stars", "")):
        query = request.GET.copy()
        del query["stars"]
        return _keep(request, edition, with_stars(progress, digits), query.urlencode())
    context["old_stars_stand"] = FORGOTTEN not in request.COOKIES
    if number := _stage_number(request.GET.get("stage", ""), edition, progress):
        return _stage(request, edition, number, progress, context)
    return render(request, "learn/end.html", context | {"report": report_on(edition, progress)})


def _stage(
    request: HttpRequest,
    edition: Edition,
    number: int,
    progress: Progress,
    context: dict[str, object],
) -> HttpResponse:
    stage = edition.stages[number - 1]
    earlier = request.GET.get("moves", "").split(".")[:MOST_PRESSES]
    attempt = attempt_at(stage, [*earlier, request.GET.get("move", "")])
    tries = progress[stage.slug]
    afresh = tries.won and not attempt.presses
    if afresh:
        tries = Tries(tries.stars)
        progress = {**progress, stage.slug: tries}
    tries = tries._replace(slips=max(tries.slips, whole_number(request.GET.get("slips", "")) or 0))
    # Only the press that ends a try counts. The page that shows it may be opened again and again.
    if attempt.outcome and not attempt_at(stage, earlier).outcome:
        tries = ended(tries, won=attempt.outcome == "won")
        query = {"stage": number, "slips": tries.slips, "moves": ".".join(attempt.presses)}
        return _keep(request, edition, {**progress, stage.slug: tries}, urlencode(query))
    context |= {
        "screen": stage_screen(edition, number, attempt, progress, tries.slips),
        "report": report_on(edition, progress),
        # A press replaces the buttons, which must not lose the keyboard's place.
        "autofocus": "autofocus" if "move" in request.GET or attempt.outcome else "",
    }
    response = render(request, "learn/stage.html", context)
    if afresh:
        remember_tries(request, response, edition, progress)
    return response


def _keep(request: HttpRequest, edition: Edition, progress: Progress, query: str) -> HttpResponse:
    response = redirect(f"{request.path}?{query}".rstrip("?"))
    remember_tries(request, response, edition, progress)
    return response


def _stage_number(asked: str, edition: Edition, progress: Progress) -> int | None:
    """The stage asked for, or else the first still to win. None is the end."""
    number = whole_number(asked)
    if number and number <= len(edition.stages):
        return number
    return None if asked == END else to_play(progress)
