"""A game in play."""

from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from play.display.cast import names_at
from play.display.result import end_of, result_of
from play.display.screen import screen_of
from play.solo.calls import score_of
from play.solo.options import BY_TURNS, LIVE
from play.solo.pressing import NotNow, press
from play.storage.opening import Opened, calls_of, open_game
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
    partial, opened, notice = from_htmx(request), open_game(saved), ""
    if request.method == "POST":
        opened, notice = _act(request, opened)
        if not notice and not partial:
            return HttpResponseRedirect(saved.get_absolute_url())
    options, sitting = opened.options, opened.sitting
    edition, end = edition_of(saved.game), None
    if sitting.closed:
        score = score_of(sitting.tally, calls_of(saved))
        end = end_of(edition, str(saved.pk), sitting, options, score)
    context = {
        "edition": edition,
        "screen": screen_of(edition, sitting, options, end),
        "url": saved.get_absolute_url(),
        "position": str(opened.position),
        "notice": notice,
        # Without JavaScript every press loads a page, which must not lose the keyboard's place.
        "autofocus": "autofocus" if opened.position and not partial else "",
    }
    response = render(request, "play/table.html#game" if partial else "play/table.html", context)
    response["Vary"] = "HX-Request"
    return response


def _act(request: HttpRequest, opened: Opened) -> tuple[Opened, str]:
    """Do what was asked, and save it. Returns the game, and why not if it changed nothing."""
    saved, options, sitting, position = opened
    if (pace := request.POST.get("pace")) in (BY_TURNS, LIVE):
        options = replace(options, pace=pace)
        save_options(saved, options)
        return opened._replace(options=options), ""
    if request.POST.get("position") != str(position):
        return opened, MOVED_ON
    ms = whole_number(request.POST.get("ms", "")) if options.pace == LIVE else None
    try:
        change = press(sitting, request.POST.get("move", ""), ms)
    except NotNow as error:
        return opened, str(error)
    except Refused as refused:
        names = names_at(options, len(sitting.table.seats))
        return opened, edition_of(saved.game).tell(refused.why, names).text
    if not save_press(saved, change, result_of(change.sitting, options)):
        return open_game(find_saved(saved.owner, saved.pk)), MOVED_ON
    return opened._replace(sitting=change.sitting, position=position + 1), ""
