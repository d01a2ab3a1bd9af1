"""The teacher's board, and the results. Both are for the teacher's browser alone."""

from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.http.request import split_domain_port
from django.shortcuts import render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from play.models import SchoolClass
from play.models.classes import CLASS_LIFE
from play.school import register
from play.school.activities import ACTIVITIES
from play.school.results import board_of, results_csv
from play.web.codes import code_in
from play.web.qr import qr_code
from play.web.visitor import for_visitor
from rulebook.site.network import network_hosts, only_here
from rulebook.views.common import download, from_htmx, whole_number
from rulebook.views.errors import problem

KEY_COOKIE = "board"
STEPS = {str(number): slug for number, slug in enumerate(ACTIVITIES)}
NOT_YOURS = (
    "This browser has no such board. A board opens only in the teacher’s browser, or by its "
    "private link. The class may also have been deleted."
)


@require_http_methods(["GET", "HEAD", "POST"])
@for_visitor
def board(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    room = _own_class(request, owner, code)
    if not room and from_htmx(request):
        return HttpResponseClientRefresh()
    if not room:
        return problem(request, 404, "Not your board", NOT_YOURS)
    if request.method == "POST":
        return HttpResponseRedirect(_steer(room, request.POST))
    if "key" in request.GET:  # Out of the address at once, since the board is on a big screen.
        response, path = HttpResponseRedirect(room.board_url), room.get_absolute_url()
        secure, life = request.is_secure(), CLASS_LIFE
        response.set_cookie(
            KEY_COOKIE, _key_to(room), life, path=path, secure=secure, httponly=True, samesite="Lax"
        )
        return response
    if request.path != room.board_url:
        return HttpResponseRedirect(room.board_url)
    if from_htmx(request) and request.GET.get("seen") == str(room.changes):
        return HttpResponse(status=204)
    template = "school/class/board_now.html" if from_htmx(request) else "school/class/board.html"
    return render(request, template, _context(request, room))


@require_safe
@for_visitor
def results(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    if not (room := _own_class(request, owner, code)):
        return problem(request, 404, "Not your board", NOT_YOURS)
    name = f"class-{room.code}-{room.opened:%Y-%m-%d}.csv"
    return download(results_csv(register.work_of(room)), "text/csv", name)


def _key_to(room: SchoolClass) -> str:
    return salted_hmac("board", f"{room.code} {room.owner}", algorithm="sha256").hexdigest()[:32]


def _own_class(request: HttpRequest, owner: str, code: str) -> SchoolClass | None:
    """Someone else's class and no class look the same, so this tells a guesser nothing."""
    room = SchoolClass.objects.filter(code=code_in(code)).first()
    key = request.GET.get("key") or request.COOKIES.get(KEY_COOKIE, "")
    if room and (room.owner == owner or constant_time_compare(key, _key_to(room))):
        return room
    return None


def _steer(room: SchoolClass, given: QueryDict) -> str:
    """Each press says how things are to be, so a doubled one does no more. Returns where to go."""
    if "delete" in given:
        room.delete()
        return reverse("classroom")
    if pupil := whole_number(given.get("remove", "")):
        register.remove(room, pupil)
        return f"{room.board_url}#pupils"
    if slug := STEPS.get(given.get("step", "")):
        room.change(activity=slug)
    elif given.get("go") in ACTIVITIES:
        room.change(activity=given["go"])
    elif given.get("reveal") in ACTIVITIES:
        room.change(revealed=sorted({*room.revealed, given["reveal"]}))
    elif "cover" in given:
        room.change(revealed=sorted({*room.revealed} - {given["cover"]}))
    elif "door" in given:
        room.change(door_closed=given["door"] == "closed")
    elif "names" in given:
        room.change(names_hidden=given["names"] == "hidden")
    return room.board_url


def _context(request: HttpRequest, room: SchoolClass) -> dict[str, Any]:
    activity, revealed = ACTIVITIES[room.activity], room.activity in room.revealed
    link, private = request.build_absolute_uri(room.get_absolute_url()), f"?key={_key_to(room)}"
    host, port = split_domain_port(request.get_host())
    # Only `serve --host` allows any name, and then this computer's other addresses answer too.
    look_further = only_here(host) and "*" in settings.ALLOWED_HOSTS
    others = network_hosts(ipv6=":" in host) if look_further else []
    return {
        "room": room,
        "activities": ACTIVITIES.values(),
        "activity": activity,
        "number": list(ACTIVITIES).index(activity.slug),
        "last": len(ACTIVITIES) - 1,
        "revealed": revealed,
        "board": board_of(activity, register.work_of(room), revealed, room.names_hidden),
        "qr": partial(qr_code, link),  # Most redrawings of the board do not show it.
        "address": link.removeprefix("http://").removeprefix("https://").rstrip("/"),
        "private_link": request.build_absolute_uri(room.board_url) + private,
        "only_here": only_here(host),
        "elsewhere": {
            other: f"http://{other}:{port or 80}{room.board_url}{private}" for other in others
        },
        "last_day": room.opened + CLASS_LIFE,
        **activity.material(),
    }
