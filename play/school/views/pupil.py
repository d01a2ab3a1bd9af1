"""A pupil's page: joining, and then whatever the class is doing."""

from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from play.game.display.cast import names_for
from play.models import SchoolClass
from play.puzzles.asking import ask, choices_for, right_answer
from play.puzzles.marking import mark
from play.school import lesson, register
from play.school.bet import Run, laid_for_the_bet, odds_of_the_bet, try_the_bet
from play.school.bet_charts import tell
from play.school.lesson import ACTIVITIES, Answers, lesson_puzzles
from play.school.names import card_of, code_in
from play.school.views.deal import play_the_deal
from play.school.views.way_in import way_in
from play.storage.quotas import NoRoom
from play.web.visitor import for_visitor, visitor_at
from rulebook.content.library import edition_of
from rulebook.display.layout import lay_out
from rulebook.views.common import from_htmx
from rulebook.views.reading import both_ways
from rulebook.views.stepping import render_step

NO_CLASS = "No class has that code. Check it on the board, and try again."


@require_http_methods(["GET", "HEAD", "POST"])
@for_visitor
def page(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    here = SchoolClass(code=code_in(code)).get_absolute_url()
    if not (pupil := register.find_pupil(code_in(code), owner)):
        if from_htmx(request):
            return HttpResponseClientRedirect(f"{here}?left")
        return _at_the_door(request, owner, code_in(code))
    activity, answers = ACTIVITIES[pupil.room.activity], register.answers_of(pupil)
    question = activity.next_question(answers)
    if request.method == "POST":
        asked = request.POST.get("question", "")
        if asked == "deal" == activity.slug:
            return play_the_deal(request, pupil)
        if asked == question and (value := _marked(question, request.POST.get("answer", ""))):
            register.keep_answer(pupil, question, value)
        return HttpResponseRedirect(f"{here}?see={asked}" if asked in lesson.PUZZLES else here)
    context: dict[str, Any] = {
        "room": pupil.room,
        "nickname": pupil.nickname,
        "card": card_of(pupil.nickname),
        "activity": activity,
        "answers": answers,
        "question": question,
    }
    if activity.slug == "deal":
        context |= {"game": edition_of(lesson.GAME), "begun": hasattr(pupil, "game")}
    elif activity.slug == "puzzles":
        context |= _puzzles(answers, question, request.GET.get("see", ""))
    elif activity.slug == "bet":
        context |= _bet(answers)
    elif activity.slug == "editor":
        ways = lesson.ways()
        context |= {"doubt": lesson.doubt(), "ways": ways}
        context["chose"] = [ways[answers[when]] for when in activity.questions if when in answers]
        if question == "after":
            return _watch(request, context)
    if from_htmx(request) and "step" in request.GET:  # The class has moved on from the stepper.
        return HttpResponseClientRedirect(here)
    return _render(request, context)


@require_safe
@for_visitor
def follow(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    """Pupils' screens ask this every two seconds, so it is one query and no page."""
    pupil = register.find_pupil(code_in(code), owner)
    if pupil and pupil.room.activity == request.GET.get("at"):
        return HttpResponse(status=204)
    here = SchoolClass(code=code_in(code)).get_absolute_url()
    return HttpResponseClientRedirect(here if pupil else f"{here}?left")


def _render(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    return render(request, "school/class/pupil.html" + "#work" * from_htmx(request), context)


def _at_the_door(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    left, refusal = "left" in request.GET, ""
    try:
        room = register.find_class(code, visitor_at(request, owner).address)
    except NoRoom as error:
        return way_in(request, owner, 429, code=code, wrong=str(error))
    if not room:
        return way_in(
            request, owner, 404, code=code, wrong="That class has ended." if left else NO_CLASS
        )
    if request.method == "POST" and "question" not in request.POST:
        try:
            register.join(room, owner)
            return HttpResponseRedirect(room.get_absolute_url())
        except NoRoom as error:
            refusal = str(error)
    context = {"room": room, "refusal": refusal, "left": left or "question" in request.POST}
    return render(request, "school/class/door.html", context | {"game": edition_of("snap")})


def _marked(question: str, choice: str) -> object:
    """What to store; or nothing, if that is not one of the question's choices."""
    if question == "tries":
        return try_the_bet(lesson.TRIES, Random())
    if puzzle := lesson_puzzles().get(question):
        sound = choice in choices_for(edition_of(lesson.GAME), puzzle)
        return sound and {"choice": choice, "right": choice == right_answer(puzzle)}
    votes = {"guess": lesson.GUESSES, "before": lesson.ways(), "after": lesson.ways()}
    return choice in votes.get(question, {}) and choice


def _puzzles(answers: Answers, question: str, see: str) -> dict[str, Any]:
    edition, puzzles = edition_of(lesson.GAME)()
    marks = [answers[each]["right"] if each in answers else None for each in puzzles]
    context = {"marks": marks, "score": marks.count(True)}
    shown = see if see in puzzles and see in answers else question
    if not shown:
        return context
    puzzle, given = puzzles[shown], answers.get(shown)
    return context | {
        "at": list(puzzles).index(shown) + 1,
        "asked": ask(edition, puzzle),
        "marking": given and mark(edition, puzzle, given["choice"]),
    }


def _bet(answers: Answers) -> dict[str, Any]:
    table = laid_for_the_bet(Random(0))
    names = names_for(len(table.seats), (table.turn,))
    return {
        "layout": lay_out(edition_of(lesson.GAME).game, table, names, nearest=table.turn),
        "odds": odds_of_the_bet(),
        "guesses": lesson.GUESSES,
        "guess": lesson.GUESSES.get(answers.get("guess", "")),
        "tries": lesson.TRIES,
        "try_it": {"try": f"Try it {lesson.TRIES} times"},
        "run": tell(Run.of(answers["tries"])) if "tries" in answers else None,
    }


def _watch(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    """Both ways, without the reading's own page, which would say which one we chose."""
    stepper = both_ways(request, edition_of("snap"), lesson.doubt())
    if isinstance(stepper, HttpResponse):
        return stepper
    if "step" in request.GET:
        return render_step(request, "school/class/pupil.html", stepper, **context)
    shown = {"step": stepper, "shown": stepper.shown, "here": request.path}
    return _render(request, context | shown)
