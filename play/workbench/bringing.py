"""Bringing a record."""

from contextlib import suppress
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from play.bots.levels import LEVELS
from play.game.forms import RecordForm
from play.models import SavedGame
from play.sitting.options import Options
from play.sitting.sitting import sit_down
from play.storage.opening import whole_record
from play.storage.quotas import NoRoom
from play.storage.saving import Visitor, save_new
from play.web.visitor import for_visitor, visitor_at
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
        if "edit" in request.GET:
            form.kept = (
                whole_record(last).to_toml()
                if (last := _upload(owner, request.GET.get("edit", "")))
                else ""
            )
        elif slug := request.GET.get("example"):
            demos = {demo.slug: demo for edition in editions for demo in edition.demos.values()}
            form.kept = find(demos, slug, "example").path.read_text(encoding="utf-8")
    return render(
        request,
        "workbench/replay.html",
        {"form": form, "has_uploads": _upload(owner, "") is not None},
    )


def keep_upload(visitor: Visitor, record: Record) -> SavedGame:
    options = Options()
    change = sit_down(record, LEVELS[options.level], options.seed, to_play=False)
    return save_new(visitor, record, options, change, record.title, uploaded=True)


def _upload(owner: str, number: str) -> SavedGame | None:
    """The upload with this number; or else the latest."""
    uploads = SavedGame.objects.owned_by(owner).filter(uploaded=True).order_by("-updated")
    with suppress(ValueError):
        uploads = uploads.filter(pk=UUID(number))
    return uploads.first()
