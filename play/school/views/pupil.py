"""A pupil's page: joining, and then whatever the class is doing."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from play.models import Pupil, SchoolClass
from play.models.classes import NotAsked
from play.school import register
from play.school.activities import ACTIVITIES, CLOSE
from play.school.lesson import counted
from play.storage.quotas import NoRoom
from play.web.rooms import code_in, find_by_code
from play.web.visitor import for_visitor, visitor_at
from rulebook.content.library import edition_of
from rulebook.views.common import from_htmx

DOOR = "school/class/door.html"
DOORS = ("open", *register.BARRED)
LATE = "late"  # A cookie, which the page that tells the pupil takes away.
NO_CLASS = "No class has that code. Check it on the board, and try again."
ENDED = "That class has ended. To join another, type its code."
ASKED_IN = {question: slug for slug, each in ACTIVITIES.items() for question in each.questions}


@for_visitor
def page(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    here = SchoolClass(code=code_in(code)).get_absolute_url()
    if not (pupil := Pupil.places_of(owner).filter(room__code=code_in(code)).first()):
        if from_htmx(request):
            return HttpResponseClientRedirect(f"{here}?left")
        return _at_the_door(request, owner, code_in(code))
    try:
        response = _at_work(request, pupil)
    except NotAsked:  # A whole page, or its next poll would take the notice away.
        onward = HttpResponseClientRedirect if from_htmx(request) else HttpResponseRedirect
        return _telling_late(onward(here), here)
    if LATE in request.COOKIES:
        response.delete_cookie(LATE, path=here)
    return response


def _at_work(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    room, answers = pupil.room, pupil.given()
    activity = ACTIVITIES[room.activity].of(room)
    question = activity.next_question(answers)
    if "claim" in request.POST:
        register.claim(pupil, request.POST["claim"])
        return HttpResponseRedirect(room.get_absolute_url())
    if request.method == "POST":
        sent = request.POST.get("question", "")
        if sent in ASKED_IN and sent not in answers and ASKED_IN[sent] != room.asking:
            raise NotAsked
        return activity.take(request, pupil, question)
    context = {
        "pupil": pupil,
        "room": room,
        "activity": activity,
        "answers": answers,
        "question": question,
        "too_late": bool(question and not room.asking),
        "waiting": activity != CLOSE and (not room.asking or activity.is_over_for(pupil, answers)),
        "late": request.COOKIES.get(LATE),
        "earlier": register.earlier_than(pupil),
        "practice": activity.given_away(room) and bool(activity.next_question(counted(answers))),
    }
    context |= activity.material() | activity.for_pupil(answers, request.GET.get("see", ""))
    return activity.show(request, context)


@require_safe
@for_visitor
def follow(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    """Screens ask this every two seconds, so for a pupil at work it is one query and no page."""
    code, at = code_in(code), request.GET.get("at", "")
    here = SchoolClass(code=code).get_absolute_url()
    if not (pupil := Pupil.places_of(owner).filter(room__code=code).first()):
        with suppress(NoRoom):  # The door will say so.
            if at in DOORS and (
                room := find_by_code(SchoolClass, code, visitor_at(request, owner))
            ):
                removed = room.pupils.filter(owner=owner, removed=True).exists()
                same = (register.door_for(room, owner), removed) == (at, "removed" in request.GET)
                return HttpResponse(status=204) if same else HttpResponseClientRedirect(here)
        return HttpResponseClientRedirect(f"{here}?left")
    if pupil.room.stage == at:
        settled = "claim" in request.GET and register.CLAIM not in pupil.given()
        return HttpResponseClientRedirect(here) if settled else HttpResponse(status=204)
    answers, onward = pupil.given(), HttpResponseClientRedirect(here)
    cut_short = at == "deal" and "began" in answers and "deal" not in answers
    return _telling_late(onward, here) if cut_short else onward


def _telling_late(response: HttpResponse, here: str) -> HttpResponse:
    response.set_cookie(LATE, "yes", max_age=60, path=here, httponly=True, samesite="Lax")
    return response


def _at_the_door(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    left = "left" in request.GET or bool({"question", "claim"} & request.POST.keys())
    try:
        room = find_by_code(SchoolClass, code, visitor_at(request, owner))
    except NoRoom as error:
        return _no_class(request, owner, code, str(error), 429)
    if not room:
        return _no_class(request, owner, *(("", ENDED) if left else (code, NO_CLASS)), 404)
    if request.method == "POST" and not left and register.join(room, owner):
        return HttpResponseRedirect(room.get_absolute_url())
    context = {
        "room": room,
        "left": left,
        "door": (door := register.door_for(room, owner)),
        "barred": register.BARRED.get(door),
        "was": room.pupils.filter(owner=owner).first(),
        "joined": Pupil.places_of(owner).last(),
        "game": edition_of("snap"),
    }
    return render(request, DOOR, context)


def _no_class(request: HttpRequest, owner: str, code: str, wrong: str, status: int) -> HttpResponse:
    context = {"code": code, "wrong": wrong, "joined": Pupil.places_of(owner).last()}
    return render(request, DOOR, context, status=status)
