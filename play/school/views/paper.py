"""The lesson on paper: the pupil sheet and the answers."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from play.puzzles.asking import ask, right_answer
from play.puzzles.marking import mark
from play.school import lesson
from play.school.activities.editor import doubt
from play.school.activities.puzzles import lesson_puzzles
from rulebook.content.figures import figures
from rulebook.content.library import edition_of, library
from rulebook.display.chart import chart
from rulebook.views.caching import rendered_once


@rendered_once
def pupil_sheet(request: HttpRequest) -> HttpResponse:
    game = edition_of(lesson.GAME)
    puzzles = [ask(game, puzzle) for puzzle in lesson_puzzles().values()]
    context = {"game": game, "puzzles": puzzles, "doubt": doubt()}
    return render(request, "school/paper/pupil_sheet.html", context)


@rendered_once
def answers(request: HttpRequest) -> HttpResponse:
    game, snap = edition_of(lesson.GAME), edition_of("snap")
    unshuffled = figures(snap).readings["shuffle"]["never"]
    low, high = unshuffled.share_range("unfinished")
    context: dict[str, Any] = {
        "puzzles": [mark(game, p, right_answer(p)) for p in lesson_puzzles().values()],
        "doubt": doubt(),
        "chart": chart(snap, doubt()),
        "endless": {
            "games": f"{unshuffled.games:,}",
            "count": f"{unshuffled.endings['unfinished']:,}",
            "one_in": round(1 / unshuffled.share("unfinished")),
            "range": f"{low:.1%} to {high:.1%}",
            "others": library().pages["endless-games"],
        },
    }
    return render(request, "school/paper/answers.html", context)
