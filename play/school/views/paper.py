"""The lesson on paper: the pupil sheet and the answers, public or a class's own."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from play.models import SchoolClass
from play.puzzles.screen import ask, question_in
from play.school import lesson
from play.school.activities.editor import doubt
from play.school.activities.puzzles import PUZZLES
from play.studies.puzzles import Puzzle
from rulebook.content.figures import figures
from rulebook.content.library import edition_of, library
from rulebook.display.chart import chart
from rulebook.display.printed_rules import cited_in


def _puzzles(room: SchoolClass | None) -> list[Puzzle]:
    return list((PUZZLES.of(room) if room else PUZZLES).by_question.values())


def pupil_sheet(
    request: HttpRequest, owner: str = "", room: SchoolClass | None = None
) -> HttpResponse:
    game = edition_of(lesson.GAME)
    puzzles = [ask(game, puzzle) for puzzle in _puzzles(room)]
    context = {"room": room, "game": game, "puzzles": puzzles, "doubt": doubt()}
    return render(request, "school/paper/pupil_sheet.html", context)


def answers(request: HttpRequest, owner: str = "", room: SchoolClass | None = None) -> HttpResponse:
    game, snap = edition_of(lesson.GAME), edition_of("snap")
    unshuffled = figures(snap).readings["shuffle"]["never"]
    low, high = unshuffled.share_range("unfinished")
    others = library().pages["endless-games"]
    prose = [others, doubt().why, *(side.case for side in doubt().sides)]
    context: dict[str, Any] = {
        "room": room,
        "puzzles": [
            ask(game, p, question_in(game, p).right.answer).marking for p in _puzzles(room)
        ],
        "doubt": doubt(),
        "chart": chart(snap, doubt()),
        "endless": {
            "games": f"{unshuffled.games:,}",
            "count": f"{unshuffled.endings['unfinished']:,}",
            "one_in": round(1 / unshuffled.share("unfinished")),
            "range": f"{low:.1%} to {high:.1%}",
            "others": others,
        },
        "sources": cited_in(library(), prose),
    }
    return render(request, "school/paper/answers.html", context)
