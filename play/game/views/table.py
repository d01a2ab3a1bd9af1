"""A game in play."""

from dataclasses import replace
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from play.game.display.cast import names_at
from play.game.display.result import end_of, result_of
from play.game.display.screen import screen_of, story_of
from play.school.views.deal import report
from play.sitting.options import BY_TURNS, LIVE
from play.sitting.pressing import TOO_LATE, NotNow, press
from play.sitting.racing import Press
from play.sitting.sitting import Sitting
from play.storage.opening import Opened, best_time, calls_of, open_game
from play.storage.quotas import NoRoom
from play.storage.saving import save_options, save_press
from play.web.visitor import find_saved, for_visitor, visitor_at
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
    report(opened)
    if request.method == "POST" and not notice and not partial:
        return HttpResponseRedirect(saved.get_absolute_url())
    options, sitting = opened.options, opened.sitting
    edition, end = edition_of(saved.game), None
    if sitting.closed:
        end = end_of(edition, str(saved.pk), sitting, options, calls_of(saved), best_time(owner))
    context = {
        "edition": edition,
        "screen": screen_of(edition, sitting, options),
        "end": end,
        "live": sitting.live,
        "wait_always": options.wait_always,
        "may_share": options.dealt,
        "pair": bool(options.second),
        "url": saved.get_absolute_url(),
        "position": str(opened.position),
        "notice": notice,
        "room": saved.pupil.room if (end or not partial) and saved.pupil else None,
        # Without JavaScript every press loads a page, which must not lose the keyboard's place.
        "autofocus": "" if partial else "autofocus",
    }
    if token := request.POST.get("csrfmiddlewaretoken"):  # It was good, and a new one is costly.
        context["csrf_token"] = token
    # On a small screen the story is out of sight, and is fetched when it comes into view.
    if not partial or "story" in request.POST or "story" in request.GET:
        context["story"] = story_of(edition, sitting, options)
    template = "game/story.html" if "story" in request.GET else "game/swap.html"
    response = render(request, template if partial else "game/table.html", context)
    response["Vary"] = "HX-Request"
    return response


def _act(request: HttpRequest, opened: Opened) -> tuple[Opened, str]:
    """Do what was asked, and save it. Returns the game, and why not if it changed nothing."""
    saved, options, sitting, position = opened
    if "pace" in request.POST or "wait" in request.POST:
        return _change_settings(request, opened), ""
    first, *also = _presses(request.POST, sitting)
    if request.POST.get("position") != str(position):
        if first.verb not in sitting.game.calls:
            return opened, MOVED_ON
        # It may be for the very cards whose verdict crossed it on the way.
        if request.POST.get("position") != str(position - 1) or not sitting.judged:
            return opened, TOO_LATE
    try:
        change = press(sitting, first, *also)
        address = visitor_at(request, saved.owner).address
        stored = save_press(saved, change, result_of(change.sitting, options), address)
    except (NotNow, NoRoom) as error:
        return opened, str(error)
    except Refused as refused:
        names = names_at(options, len(sitting.table.seats))
        return opened, edition_of(saved.game).tell(refused.why, names).text
    if not stored:
        return open_game(find_saved(saved.owner, saved.pk)), MOVED_ON
    return opened._replace(sitting=change.sitting, position=position + 1), ""


def _change_settings(request: HttpRequest, opened: Opened) -> Opened:
    options = opened.options
    if (pace := request.POST.get("pace")) in (BY_TURNS, LIVE):
        options = replace(options, pace=pace)
    if "wait" in request.POST:
        options = replace(options, wait_always=request.POST["wait"] == "always")
    save_options(opened.saved, options)
    return opened._replace(
        options=options, sitting=replace(opened.sitting, live=options.pace == LIVE)
    )


def _presses(given: QueryDict, sitting: Sitting) -> list[Press]:
    """The press; and `then`, the other person's call, if both fingers came down together."""

    def delay(name: str) -> int | None:
        return whole_number(given.get(name, "")) if sitting.live else None

    seat, *others = sitting.people[:: -1 if given.get("seat") == "2" else 1]
    first, then = Press(seat, given.get("move", ""), delay("ms")), given.get("then", "")
    if not (others and {first.verb, then} <= {*sitting.game.calls}):
        return [first]
    return [
        first,
        Press(others[0], then, None if first.ms is None else max(first.ms, delay("then_ms") or 0)),
    ]
