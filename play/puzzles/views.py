"""A set of puzzles. Nothing is stored: the address holds the set and the answers so far."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from play.puzzles.asking import (
    ask,
    choices_for,
    puzzles_in,
    right_answer,
    set_after,
    set_of_the_day,
)
from play.puzzles.marking import mark, miss
from play.studies.puzzles import Puzzle
from rulebook.content.edition import Edition
from rulebook.views.common import find_edition, whole_number

BETWEEN = "."
BAD_NUMBER = "A set’s number is a whole number from 1 to 999999999, such as 42."
BAD_ANSWERS = "The answers in this address do not fit this set. You can start it again."


@require_safe
def puzzles(request: HttpRequest, game: str) -> HttpResponse:
    edition, today = find_edition(game), set_of_the_day(timezone.now().date())
    given = request.GET.get("set", "").strip()
    number = whole_number(given) if given else today
    if not number:
        return _refuse(request, edition, today, BAD_NUMBER)
    found = puzzles_in(edition, number)
    done = [each for each in request.GET.get("answers", "").split(BETWEEN) if each]
    answer = request.GET.get("answer", "")
    answers = [*done, answer] if answer else done
    if not _fit(edition, found, answers):
        return _refuse(request, edition, number, BAD_ANSWERS)
    rights = [each == right_answer(puzzle) for puzzle, each in zip(found, answers, strict=False)]
    context: dict[str, Any] = {
        "edition": edition,
        "set": str(number),
        "daily": number == today,
        "at": len(done) + 1,
        "marks": [*rights, *[None] * (len(found) - len(rights))],
        "score": sum(rights),
        "answers": BETWEEN.join(answers),
    }
    if len(done) < len(found):
        puzzle = found[len(done)]
        context["asked"] = ask(edition, puzzle)
        context["marking"] = mark(edition, puzzle, answer) if answer else None
    else:
        context["misses"] = [
            miss(edition, n + 1, found[n], done[n]) for n, right in enumerate(rights) if not right
        ]
        context["another"] = str(set_after(number))
        context["link"] = request.build_absolute_uri(f"{request.path}?set={number}")
    return render(request, "puzzles/page.html", context)


def _fit(edition: Edition, found: Sequence[Puzzle], answers: Sequence[str]) -> bool:
    pairs = zip(found, answers, strict=False)
    return len(answers) <= len(found) and all(a in choices_for(edition, p) for p, a in pairs)


def _refuse(request: HttpRequest, edition: Edition, number: int, message: str) -> HttpResponse:
    context = {"edition": edition, "set": str(number), "message": message}
    return render(request, "puzzles/refused.html", context, status=400)
