"""A lesson that you play. The address holds the stage and presses; the browser, stars and slips."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from play.learn.screen import END, report_on, stage_screen, stars_after, to_play
from play.web.memory import (
    FORGOTTEN,
    MOST_STARS,
    Progress,
    Tries,
    recall_tries,
    remember_tries,
    renew_all,
)
from rulebook.content.attempts import attempt_at
from rulebook.content.edition import Edition
from rulebook.views.common import find_edition, whole_number
from rulebook.views.links import name_bad_numbers, name_unknown

MOST_PRESSES = 50  # More than any stage takes.


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lesson(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    if request.GET.get("stage") != "end":
        name_bad_numbers(request, "stage")
    name_bad_numbers(request, "slips")
    name_unknown(request, ("stage", "slips", "moves", "move"))
    if not edition.stages:
        demos = [edition.demos[slug] for slug in edition.about.lesson]
        return render(request, "learn/demos.html", {"edition": edition, "demos": demos})
    progress = recall_tries(request, edition)
    if request.method == "POST":  # Forget my stars.
        return _keep(request, edition, dict.fromkeys(progress, Tries()), "")
    asked = request.GET.get("stage", "")
    number = whole_number(asked)
    if not number or number > len(edition.stages):
        number = None if asked == END else to_play(progress)
    if number:
        return _stage(request, edition, number, progress)
    context = {"edition": edition, "report": report_on(edition, progress)}
    response = render(request, "learn/end.html", context)
    renew_all(request, response)
    return response


@require_POST
def old_stars(request: HttpRequest, game: str) -> HttpResponse:
    """Those that an early release left in local storage. Only our own page can send them."""
    edition, response = find_edition(game), HttpResponse(status=204)
    if FORGOTTEN not in request.COOKIES:
        progress = recall_tries(request, edition)
        for slug, tries in progress.items():
            stars = whole_number(request.POST.get(slug, "")) or 0
            if tries.stars < stars <= MOST_STARS:
                progress[slug] = tries._replace(stars=stars)
        remember_tries(request, response, edition, progress)
    return response


def _stage(request: HttpRequest, edition: Edition, number: int, progress: Progress) -> HttpResponse:
    stage = edition.stages[number - 1]
    earlier = request.GET.get("moves", "").split(".")[:MOST_PRESSES]
    before = attempt_at(stage, earlier)
    attempt = attempt_at(stage, [*earlier, request.GET.get("move", "")])
    kept = tries = progress[stage.slug]
    if tries.won and not attempt.presses:
        tries = Tries(tries.stars)
    # An address can open a stage part-way, but the presses that it holds may be somebody else's.
    own = len(before.presses) <= tries.reached
    if own:
        tries = tries._replace(reached=max(tries.reached, len(attempt.presses)))
    progress = {**progress, stage.slug: tries}
    tries = tries._replace(slips=max(tries.slips, whole_number(request.GET.get("slips", "")) or 0))
    # Only the press that ends a try counts. The page that shows it may be opened again and again.
    if attempt.outcome and not before.outcome:
        if attempt.outcome != "won":
            tries = tries._replace(slips=tries.slips + 1, won=False)
        elif own:  # A stage keeps the most that it has earned.
            tries = tries._replace(stars=max(tries.stars, stars_after(tries.slips)), won=True)
        query = {"stage": number, "slips": tries.slips, "moves": ".".join(attempt.presses)}
        return _keep(request, edition, {**progress, stage.slug: tries}, urlencode(query))
    context = {
        "edition": edition,
        "screen": stage_screen(edition, number, attempt, progress, tries.slips),
        "report": report_on(edition, progress),
        # A press replaces the buttons, which must not lose the keyboard's place.
        "autofocus": "autofocus" if "move" in request.GET or attempt.outcome else "",
    }
    response = render(request, "learn/stage.html", context)
    if progress[stage.slug] != kept:
        remember_tries(request, response, edition, progress)
    return response


def _keep(request: HttpRequest, edition: Edition, progress: Progress, query: str) -> HttpResponse:
    response = redirect(f"{request.path}?{query}".rstrip("?"))
    remember_tries(request, response, edition, progress)
    return response
