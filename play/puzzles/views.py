"""A set of puzzles. The browser remembers first answers; those in an address are only practice."""

from collections.abc import Sequence
from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from play.puzzles.screen import ask, miss, puzzles_in, puzzles_on, question_in
from play.studies.puzzles import Puzzle
from play.web.memory import recall_answers, remember_answers, set_of_the_day
from rulebook.content.edition import Edition
from rulebook.display.questions import Choice
from rulebook.views.common import find_edition, whole_number
from rulebook.views.links import name_unknown

BETWEEN = "."
BAD_NUMBER = "A set’s number is a whole number from 1 to 999999999, such as 42."
BAD_RULE = "There are no puzzles on that rule. Only a rule that judges a call or a bet has any."
BAD_ANSWERS = "The answers in this address do not fit this set. You can start it again."


@require_safe
@never_cache
def puzzles(request: HttpRequest, game: str) -> HttpResponse:
    edition, today = find_edition(game), set_of_the_day(request)
    name_unknown(request, ("set", "answer", "answers", "at", "see", "rule"))
    given = request.GET.get("set", "")
    number = whole_number(given) if given else today
    if not number:
        return _refuse(request, edition, today, BAD_NUMBER)
    kept, answer = recall_answers(request, edition), request.GET.get("answer", "")
    # A first answer to a set never opened is from a link, or a browser that keeps no cookies.
    unopened = answer and number not in kept and request.GET.get("at", "1") == "1"
    rule = request.GET.get("rule", "")
    if not (rule or unopened or "answers" in request.GET):
        return _from_memory(request, edition, number, kept)
    found = puzzles_on(edition, number, rule) if rule else puzzles_in(edition, number)
    if not found:
        return _refuse(request, edition, number, BAD_RULE)
    done = [each for each in request.GET.get("answers", "").split(BETWEEN) if each]
    answers = [*done, answer] if answer else done
    if (chosen := _chosen(edition, found, answers)) is None:
        return _refuse(request, edition, number, BAD_ANSWERS)
    return _show(request, edition, number, found, chosen, len(done) + 1, remembered=False)


def _from_memory(
    request: HttpRequest, edition: Edition, number: int, kept: dict[int, list[str]]
) -> HttpResponse:
    found = puzzles_in(edition, number)
    chosen = _chosen(edition, found, kept.get(number, [])) or []
    answers, due = [choice.answer for choice in chosen], len(chosen) + 1
    if answer := request.GET.get("answer"):
        at = whole_number(request.GET.get("at", "")) or 1
        response: HttpResponse = redirect(f"{request.path}?set={number}&see={at}")
        if at == due:  # Else it was answered before, and the first answer stands.
            answers.append(answer)
            if not _chosen(edition, found, answers):
                return _refuse(request, edition, number, BAD_ANSWERS)
    else:
        at = min(whole_number(request.GET.get("see", "")) or due, due)
        response = _show(request, edition, number, found, chosen, at, remembered=True)
    if answers != kept.get(number):
        remember_answers(request, response, edition, kept | {number: answers})
    return response


def _show(
    request: HttpRequest,
    edition: Edition,
    number: int,
    found: Sequence[Puzzle],
    chosen: Sequence[Choice],
    at: int,
    remembered: bool,
) -> HttpResponse:
    """Puzzle number `at`, marked if it has been answered. After the last comes the score."""
    rights = [choice.right for choice in chosen]
    rule = edition.rules.get(request.GET.get("rule", ""))
    answers = [choice.answer for choice in chosen]
    context: dict[str, Any] = {
        "edition": edition,
        "set": str(number),
        "rule": rule,
        "at": at,
        "remembered": remembered,
        "marks": [*rights, *[None] * (len(found) - len(rights))],
    }
    if at <= len(found):
        place = {"at": at} if remembered else {"answers": BETWEEN.join(answers)}
        context |= {
            "name": "Today’s puzzles" if number == set_of_the_day(request) else f"Set {number}",
            "fields": {"set": str(number), **place} | ({"rule": rule.id} if rule else {}),
            "asked": ask(edition, found[at - 1], answers[at - 1] if at <= len(answers) else ""),
            "autofocus": "autofocus" if answers else "",
        }
        return render(request, "puzzles/page.html", context)
    ticks = "".join("✓" if right else "✗" for right in rights)
    on_rule = f"&rule={rule.id}" if rule else ""
    link = request.build_absolute_uri(f"{request.path}?set={number}{on_rule}")
    missed = (n for n, right in enumerate(rights) if not right)
    score = f"{sum(rights)}/{len(found)} {ticks} " if remembered else ""
    context |= {
        "on_rule": on_rule,
        "score": sum(rights),
        "misses": [miss(edition, n + 1, found[n], chosen[n].button.label) for n in missed],
        # Not the next number, which would give away tomorrow's set.
        "another": str(next(n for n in Random(number).sample(range(1, 100_000), 2) if n != number)),
        "boast": f"{edition.name} puzzles: {score}{link}",
    }
    return render(request, "puzzles/end.html", context)


def _chosen(
    edition: Edition, found: Sequence[Puzzle], answers: Sequence[str]
) -> list[Choice] | None:
    """None, if the answers do not fit the set."""
    pairs = zip(found, answers, strict=False)
    chosen = [choice for p, answer in pairs if (choice := question_in(edition, p).chosen(answer))]
    return chosen if len(chosen) == len(answers) else None


def _refuse(request: HttpRequest, edition: Edition, number: int, message: str) -> HttpResponse:
    context = {"edition": edition, "set": str(number), "message": message}
    return render(request, "puzzles/refused.html", context, status=400)
