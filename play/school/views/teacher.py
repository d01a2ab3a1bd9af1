"""Which browsers are a class's teacher's."""

from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac
from django_htmx.http import HttpResponseClientRefresh

from play.models import SchoolClass
from play.school.register import classes_of
from play.web.codes import code_in
from play.web.visitor import for_visitor
from rulebook.views.common import View, from_htmx
from rulebook.views.errors import problem

KEY_COOKIE = "board"  # Release 1.1 kept the private link's key in it.
NOT_YOURS = (
    "This browser has no such board. A board opens only in the teacher’s browser, or by its "
    "latest private link. The class may also have ended, or been deleted."
)


def for_teacher(view: View) -> View:
    """Gives the view its `owner` and `room`. Someone else's class looks like no class."""

    @for_visitor
    @wraps(view)
    def guarded(request: HttpRequest, owner: str, code: str) -> HttpResponse:
        code = code_in(code)
        if room := classes_of(owner).filter(code=code).first() or _by_key(request, owner, code):
            return view(request, owner, room)
        if from_htmx(request):
            return HttpResponseClientRefresh()
        return problem(request, 404, "Not your board", NOT_YOURS)

    return guarded


def key_to(room: SchoolClass) -> str:
    text = f"{room.code} {room.owner} {room.links_replaced or ''}".strip()
    return salted_hmac("board", text, algorithm="sha256").hexdigest()[:32]


def _by_key(request: HttpRequest, owner: str, code: str) -> SchoolClass | None:
    room = SchoolClass.objects.unexpired().filter(code=code).first()
    key = request.GET.get("key") or request.COOKIES.get(KEY_COOKIE, "")
    if not (room and constant_time_compare(key, key_to(room))):
        return None
    room.keyholders.get_or_create(owner=owner)
    return room
