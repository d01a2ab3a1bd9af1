"""The teacher's board, and the results. Both are for the teacher's browser alone."""

from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.http.request import split_domain_port
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from play.models import SchoolClass
from play.school import register
from play.school.activities import ACTIVITIES
from play.school.lesson import GIVEN_AWAY
from play.school.results import as_csv, as_xlsx, board_of, results_table
from play.storage import clearing
from play.web.rooms import code_in, invitation
from play.web.visitor import for_visitor
from rulebook.site.network import network_hosts
from rulebook.views.common import View, download, from_htmx, whole_number
from rulebook.views.errors import problem

STEPS = {str(number): slug for number, slug in enumerate(ACTIVITIES)}
SECRET = {slug for slug, activity in ACTIVITIES.items() if activity.secret}
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
NOT_YOURS = (
    "This browser has no such board. A board opens only in the teacher’s browser, or by its "
    "latest private link. If you kept that, paste it into the box for a code, under Teach. "
    "The class may also have been deleted."
)


def for_teacher(view: View) -> View:
    """Gives the view its `owner` and `room`. Someone else's class looks like no class."""

    @for_visitor
    @wraps(view)
    def guarded(request: HttpRequest, owner: str, code: str) -> HttpResponse:
        code = code_in(code)
        own = SchoolClass.taught_by(owner).filter(code=code).first()
        if not (room := own or _by_key(owner, code, request.GET.get("key", ""))):
            if from_htmx(request):
                return HttpResponseClientRefresh()
            return problem(request, 404, "Not your board", NOT_YOURS)
        if room.used < timezone.now() - timedelta(hours=1):  # With its teacher, it is not idle.
            with suppress(DatabaseError):  # On a full disk, its results can still be read.
                room.change()
        return view(request, owner, room)

    return guarded


def key_to(room: SchoolClass) -> str:
    text = f"{room.code} {room.owner} {room.links_replaced or ''}".strip()
    return salted_hmac("board", text, algorithm="sha256").hexdigest()[:32]


def _by_key(owner: str, code: str, key: str) -> SchoolClass | None:
    room = SchoolClass.objects.filter(code=code).first()
    if not (room and constant_time_compare(key, key_to(room))):
        return None
    room.keyholders.get_or_create(owner=owner)
    room.change(renewed=timezone.now())
    return room


@for_teacher
def board(request: HttpRequest, owner: str, room: SchoolClass) -> HttpResponse:
    if request.method == "POST":
        return HttpResponseRedirect(_steer(room, owner, request.POST))
    # A key leaves the address at once, since the board is on a big screen.
    if "key" in request.GET or request.path != room.board_url:
        return HttpResponseRedirect(room.board_url)
    if from_htmx(request) and request.GET.get("link") not in (None, str(room.links_replaced)):
        return HttpResponseClientRefresh()  # The private link is outside the part that is redrawn.
    if from_htmx(request) and request.GET.get("seen") == str(room.changes):
        return HttpResponse(status=204)
    template = "school/class/board_now.html" if from_htmx(request) else "school/class/board.html"
    return render(request, template, _context(request, room))


@require_safe
@for_teacher
def results(request: HttpRequest, owner: str, room: SchoolClass) -> HttpResponse:
    table, name = results_table(room), f"class-{room.code}-{room.opened:%Y-%m-%d}"
    if request.path.endswith(".csv"):
        return download(as_csv(table), "text/csv", f"{name}.csv")
    response = download(as_xlsx(table), XLSX, f"{name}.xlsx")
    response["Content-Type"] = XLSX  # It is not text, so it has no charset.
    return response


def _steer(room: SchoolClass, owner: str, given: QueryDict) -> str:
    """Each press says how things are to be, so a doubled one does no more. Returns where to go."""
    if "delete" in given:
        clearing.delete(SchoolClass.objects.filter(pk=room.pk))
        return reverse("classroom")
    if "new-link" in given:
        with transaction.atomic():
            room.change(links_replaced=F("links_replaced") + 1)
            room.keyholders.exclude(owner=owner).delete()
        return f"{room.board_url}#new-link"
    if pupil := whole_number(given.get("remove") or given.get("put-back", "")):
        with transaction.atomic():
            room.change()
            if "remove" in given or not register.is_full(room):
                room.pupils.filter(pk=pupil).update(removed="remove" in given)
        return f"{room.board_url}#pupils"
    if claim := whole_number(given.get("grant") or given.get("refuse", "")):
        register.settle(room, claim, granted="grant" in given)
    if (slug := STEPS.get(given.get("step", ""), given.get("go"))) in ACTIVITIES:
        room.change(activity=slug)
    elif given.get("reveal") in SECRET:
        room.change(revealed=sorted({*room.revealed, given["reveal"]}))
    elif (slug := given.get("cover")) in SECRET & {*room.revealed}:
        room.change(revealed=sorted({*room.revealed, GIVEN_AWAY.format(slug)} - {slug}))
    elif "door" in given:
        room.change(door_closed=given["door"] == "closed")
    elif "names" in given:
        room.change(names_hidden=given["names"] == "hidden")
    return room.board_url


def _context(request: HttpRequest, room: SchoolClass) -> dict[str, Any]:
    activity, revealed = ACTIVITIES[room.activity].of(room), room.activity in room.revealed
    way_in, private = invitation(request, room.get_absolute_url()), f"?key={key_to(room)}"
    host, port = split_domain_port(request.get_host())
    # Only `serve --host` allows any name, and then this computer's other addresses answer too.
    look_further = way_in["only_here"] and "*" in settings.ALLOWED_HOSTS
    others = network_hosts(ipv6=":" in host) if look_further else []
    return {
        "room": room,
        "activities": ACTIVITIES.values(),
        "register": room.pupils.order_by("pk"),
        "full": register.is_full(room),
        "claims": register.claims_in(room),
        "activity": activity,
        "number": list(ACTIVITIES).index(activity.slug),
        "last": len(ACTIVITIES) - 1,
        "revealed": revealed,
        "practice": activity.given_away(room) and not revealed,
        "board": board_of(room, activity),
        **way_in,
        "address": way_in["link"].partition("://")[2].rstrip("/"),
        "private_link": request.build_absolute_uri(room.board_url) + private,
        "elsewhere": {
            other: f"http://{other}:{port or 80}{room.board_url}{private}" for other in others
        },
        **activity.material(),
    }
