"""A game in play."""

from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from play.display.cast import names_for
from play.display.result import result_of
from play.display.screen import screen_of
from play.solo.options import BY_TURNS, LIVE
from play.solo.pressing import NotNow, press
from play.storage.opening import Opened, open_game
from play.storage.saving import save_options, save_press
from play.views.visitor import find_saved, for_visitor
from rulebook.content.library import edition_of
from rulebook.engine.moves import Refused
from rulebook.views.common import from_htmx, whole_number

MOVED_ON = "The game has moved on, so that press did nothing. This is the table now."


@require_http_methods(["GET", "HEAD", "POST"])
@for_visitor
def table(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    saved = find_saved(owner, pk)
    if saved.uploaded:
        return HttpResponseRedirect(saved.get_absolute_url())
    partial, notice = from_htmx(request), ""
    if request.method == "POST":
        notice = _act(request, open_game(saved))
        if not notice and not partial:
            return HttpResponseRedirect(saved.get_absolute_url())
        saved = find_saved(owner, pk)
    saved, options, sitting = open_game(saved)
    edition = edition_of(saved.game)
    context = {
        "edition": edition,
        "screen": screen_of(edition, sitting, options),
        "url": saved.get_absolute_url(),
        "position": str(saved.position),
        "notice": notice,
        # Without JavaScript every press loads a page, which must not lose the keyboard's place.
        "autofocus": "autofocus" if saved.position and not partial else "",
    }
    response = render(request, "play/table.html#game" if partial else "play/table.html", context)
    response["Vary"] = "HX-Request"
    return response


def _act(request: HttpRequest, opened: Opened) -> str:
    """Do what was asked, and save it. Returns why not, if it changed nothing."""
    saved, options, sitting = opened
    if (pace := request.POST.get("pace")) in (BY_TURNS, LIVE):
        save_options(saved, replace(options, pace=pace))
        return ""
    if request.POST.get("position") != str(saved.position):
        return MOVED_ON
    ms = whole_number(request.POST.get("ms", "")) if options.pace == LIVE else None
    try:
        change = press(sitting, request.POST.get("move", ""), ms)
    except NotNow as error:
        return str(error)
    except Refused as refused:
        return edition_of(saved.game).tell(refused.why, names_for(len(sitting.table.seats))).text
    return "" if save_press(saved, change, result_of(change.sitting)) else MOVED_ON
