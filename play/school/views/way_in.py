"""The way in to a class: a teacher opens one, and a pupil types its code."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from play.models import SchoolClass
from play.school.names import code_in
from play.school.register import open_class
from play.storage.quotas import NoRoom
from play.web.visitor import for_visitor, once_of, visitor_at


@require_http_methods(["GET", "HEAD", "POST"])
@for_visitor
def classes(request: HttpRequest, owner: str) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            room = open_class(visitor_at(request, owner), once_of(request))
            return HttpResponseRedirect(room.board_url)
        except NoRoom as error:
            refusal = str(error)
    elif code := code_in(request.GET.get("code", "")):
        return HttpResponseRedirect(SchoolClass(code=code).get_absolute_url())
    return way_in(request, owner, refusal=refusal)


def way_in(request: HttpRequest, owner: str, status: int = 200, **context: str) -> HttpResponse:
    own = SchoolClass.objects.filter(owner=owner).order_by("-opened")
    joined = SchoolClass.objects.filter(pupils__owner=owner).order_by("-opened").first()
    lists = {"own": own, "joined": joined}
    return render(request, "school/class/way_in.html", {**context, **lists}, status=status)
