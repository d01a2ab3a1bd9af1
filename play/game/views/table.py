"""The page of a game in play."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from play.game.acting import act
from play.game.display.cast import viewer_of
from play.game.display.result import end_of
from play.game.display.screen import screen_of, story_of
from play.game.ladder import keep, keep_call, ladder_of
from play.game.next_step import coach_of
from play.models import Pupil, SavedGame, SharedTable
from play.storage.opening import calls_of, open_game
from play.web.visitor import find_saved, for_visitor
from rulebook.content.library import edition_of
from rulebook.content.ruleset import Ruleset
from rulebook.views.common import from_htmx

# The columns that a press reads. Any other is fetched if it is used.
OPENING = ("game", "options", "tail", "tally", "position", "closed", "snapshot", "snapshot_version")
PRESSED = SavedGame.objects.only("owner", "uploaded", "pupil", *OPENING)


@vary_on_headers("HX-Request")
@for_visitor
def table(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    saved = find_saved(owner, pk, PRESSED)
    url = saved.get_absolute_url()
    if saved.uploaded:
        return HttpResponseRedirect(url)
    partial, opened, notice = from_htmx(request), open_game(saved), ""
    if request.method == "POST":
        opened, notice = act(request, opened)
        if not (notice or partial):
            return HttpResponseRedirect(url)
    options, sitting = opened.options, opened.sitting
    edition, viewer = edition_of(saved.game), viewer_of(options, len(sitting.table.seats))
    end = None
    if sitting.closed:
        end = end_of(edition, str(saved.pk), sitting, options, calls_of(saved))
    screen = screen_of(edition, sitting, options, viewer)
    context: dict[str, Any] = {
        "edition": edition,
        "screen": screen,
        "why": screen.why(url),
        "end": end,
        "decided": sitting.decided,
        "options": options,
        "url": url,
        "game_part": "game/game.html",
        "beat": str(opened.position),
        "position": str(opened.position),
        "race": str(opened.race_opened),
        "notice": notice,
        "story": None,
        # Without JavaScript every press loads a page, which must not lose the keyboard's place.
        "autofocus": "" if partial else "autofocus",
    }
    if end or not partial:
        context["own_rules"] = Ruleset.of(edition, sitting.table.readings, options.faces)
        if saved.pupil_id:
            pupil = Pupil.places_of(owner).filter(pk=saved.pupil_id).first()
            context |= {"class_deal": True, "pupil": pupil, "room": pupil and pupil.room}
        if options.company:
            context["shared_table"] = SharedTable.admitting().filter(games=saved).first()
    if token := request.POST.get("csrfmiddlewaretoken"):  # It was good, and a new one is costly.
        context["csrf_token"] = token
    # On a small screen the story is out of sight, and is fetched when it comes into view.
    if not partial or "story" in request.POST or "story" in request.GET:
        context["story"] = story_of(edition, sitting, viewer)
    template = "game/story.html" if "story" in request.GET else "game/swap.html"
    if sitting.table.winners or end:
        context["ladder"] = ladder_of(request, saved.game).after(sitting, options)
    if end and options.alone and not options.company:
        context["coach"] = coach_of(edition, opened, end, context["ladder"])
    response = render(request, template if partial else "game/table.html", context)
    if sitting.table.winners and context["ladder"].beaten:
        keep(request, response, context["ladder"])
    if options.alone:
        keep_call(request, response, sitting.tally.form(options.people[0]).quickest)
    return response
