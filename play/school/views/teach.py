"""Teach: the lesson's plan, where a teacher opens a class and a pupil types its code."""

import re
from random import SystemRandom

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render

from play.models import Pupil, SchoolClass
from play.models.classes import PUBLIC_DEAL
from play.school.activities import ACTIVITIES
from play.school.lesson import GAME
from play.school.register import leave
from play.storage.quotas import NoRoom
from play.web.rooms import code_in, invitation, open_room
from play.web.visitor import COOKIE, for_visitor, once_of, visitor_at
from rulebook.content.library import edition_of
from rulebook.views.common import play_url
from rulebook.views.links import as_typed, name_unknown

OWN_NUMBERS = 10**9, 2**63  # The public puzzle pages take nine digits at most.


@for_visitor
@as_typed("code")
def teach(request: HttpRequest, owner: str, pupils_first: bool = False) -> HttpResponse:
    refusal, typed = "", request.GET.get("code", "")
    name_unknown(request, ("code",))
    if "leave" in request.POST:
        leave(owner)
        return redirect("classes")
    if request.method == "POST":
        own = {name: SystemRandom().randrange(*OWN_NUMBERS) for name in ("deal", "puzzles")}
        try:
            room, _ = open_room(SchoolClass, visitor_at(request, owner), once_of(request), **own)
            return HttpResponseRedirect(room.board_url)
        except NoRoom as error:
            refusal = str(error)
    elif code := code_in(typed):
        # A private link may name an address that this computer no longer has.
        room, key = SchoolClass(code=code), re.search("key=[0-9a-f]{32}", typed)
        return redirect(f"{room.board_url}?{key[0]}" if key else room)
    deal = play_url(edition_of(GAME), seed=str(PUBLIC_DEAL))
    context = {
        "pupils_first": pupils_first,
        "refusal": refusal,
        "wrong": "code" in request.GET and "A code has six letters and numbers. Look at the board.",
        "activities": ACTIVITIES,
        "deal": deal,
        **invitation(request, deal),
        **ACTIVITIES["bet"].material(),
        **ACTIVITIES["editor"].material(),
    }
    if COOKIE in request.COOKIES:  # So the check of links can read the plan with no database.
        context["boards"] = SchoolClass.taught_by(owner)
        context["joined"] = Pupil.places_of(owner).last()
    return render(request, "school/teach.html", context)
