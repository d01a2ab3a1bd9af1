"""Bringing a record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from play.bots.levels import LEVELS
from play.forms import RecordForm
from play.models import SavedGame
from play.solo.options import Options
from play.solo.sitting import sit_down
from play.storage.quotas import NoRoom
from play.storage.saving import Visitor, save_new
from play.views.visitor import for_visitor, visitor_at
from rulebook.content.library import library
from rulebook.engine.record import Record
from rulebook.views.common import find


@require_http_methods(["GET", "HEAD", "POST"])
@for_visitor
def replay(request: HttpRequest, owner: str) -> HttpResponse:
    editions = library().editions.values()
    if request.method == "POST":
        form = RecordForm(request.POST, request.FILES)
        if form.is_valid():
            try:
                return redirect(keep_upload(visitor_at(request, owner), form.record))
            except NoRoom as error:
                form.add_error(None, str(error))
    else:
        form = RecordForm()
        if slug := request.GET.get("example"):
            demos = {demo.slug: demo for edition in editions for demo in edition.demos.values()}
            form.kept = find(demos, slug, "example").path.read_text(encoding="utf-8")
    return render(request, "play/replay.html", {"form": form})


def keep_upload(visitor: Visitor, record: Record) -> SavedGame:
    options = Options()
    change = sit_down(record, LEVELS[options.level], options.seed, to_play=False)
    return save_new(visitor, record, options, change, record.title, uploaded=True)
