"""Opening a table, its one page, and the poll that keeps that page up to date."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from play.game.display.result import end_of
from play.game.display.screen import story_of
from play.models import Guest, SharedTable
from play.sitting.pressing import NotNow
from play.storage.opening import calls_of
from play.storage.quotas import NoRoom
from play.timings import POLL_MS
from play.together import clock, seating, umpire
from play.together.forms import SitForm, TableForm
from play.together.glance import glance_at
from play.together.party import Party, holding, looking_at
from play.together.screen import in_seconds, rows_of, shared_screen, viewer_for
from play.web.failures import explaining_failures
from play.web.rooms import code_in, find_by_code, invitation
from play.web.visitor import COOKIE, for_visitor, once_of, owner_of, visitor_at
from rulebook.content.library import edition_of, library
from rulebook.content.ruleset import Ruleset, fields_in
from rulebook.engine.moves import Refused
from rulebook.views.common import find_edition, from_htmx, given_in, whole_number
from rulebook.views.errors import problem
from rulebook.views.links import as_typed, name_unknown

ROOM_POLL_MS = 500  # Between games. The first turn waits for the last page to see the deal.
NO_TABLE = (
    "No table has that code. Check it with your host: "
    f"a table is cleared after {SharedTable.LIFE.days} days with nobody at it."
)


@for_visitor
@as_typed("code", "name")
def open_table(request: HttpRequest, owner: str) -> HttpResponse:
    given = given_in(request)
    if code := code_in(request.GET.get("code", "")):
        return redirect(SharedTable(code=code))
    edition = find_edition(given.get("game", next(iter(library().editions))))
    form, error = TableForm(edition, given), ""
    name_unknown(request, (*form.fields, *fields_in(edition.game), "game", "code"))
    if other := request.POST.get("switch"):
        return redirect(f"/table/?{form.for_game(other)}")
    if request.method == "POST" and form.is_valid():
        try:
            return redirect(seating.open_table(visitor_at(request, owner), form, once_of(request)))
        except NoRoom as no_room:
            error = str(no_room)
    own = (
        SharedTable.admitting()
        .filter(guests__owner=owner)
        .order_by("-used")
        .prefetch_related("guests")
    )
    context = {"edition": edition, "form": form, "error": error, "tables": own[:5]}
    if form.is_valid():
        context["own_rules"] = form.ruleset
    return render(request, "together/set_up.html", context)


@for_visitor
def table(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    found = SharedTable.admitting().filter(code=code_in(code), guests__owner=owner).first()
    if not found:
        return _at_the_door(request, owner, code_in(code))
    if code != found.code:
        return redirect(found)
    notice = ""
    with holding(found.pk) as party:
        if me := party.guest_of(owner):
            party.take_the_register(me)
            notice = _act(party, me, request.POST) if "move" in request.POST else ""
            _catch_up(party, me)
    if not (me and me.pk):
        return (
            HttpResponse(headers={"HX-Redirect": "/table/"})
            if from_htmx(request)
            else redirect("/table/")
        )
    if request.method == "POST" and not notice and not from_htmx(request):
        return redirect(found)
    return _draw(request, party, me, notice)


@require_safe
@explaining_failures
def poll(request: HttpRequest, code: str) -> HttpResponse:
    """Up to four a second from each player, so with nothing to be done it is one small read."""
    owner, asked = owner_of(request.COOKIES.get(COOKIE, "")), request.GET
    race, silent = (whole_number(asked.get(name, "")) for name in ("race", "silent"))
    glance, now = glance_at(code_in(code), owner), clock.now()
    if not glance or now - glance.seen > SharedTable.LIFE.total_seconds() * 1000:
        return HttpResponse(status=205)  # The seat has gone: the page must start again.
    so_far = now - glance.shown if silent is None else silent
    if not glance.nothing_due(now) or glance.was_the_last_awaited(race, so_far):
        with holding(glance.table) as party:
            if me := party.guest_of(owner):
                party.take_the_register(me)
                umpire.note_silence(party, me, race, silent)
                _catch_up(party, me)
    elif asked.get("seen") != str(glance.version):
        party = looking_at(glance.table)
        if (me := party.guest_of(owner)) and me.race < party.table.race:
            glance.note_sent(party.table.race, shown=party.now, seen=now)
    else:
        return _unchanged()
    if not me:
        return HttpResponse(status=205)
    return (
        _unchanged() if asked.get("seen") == str(party.table.version) else _draw(request, party, me)
    )


def _unchanged() -> HttpResponse:
    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})


def _at_the_door(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    """Looking seats nobody, since messaging apps fetch links."""
    if from_htmx(request):
        return HttpResponse(headers={"HX-Refresh": "true"})
    try:
        found = find_by_code(SharedTable, code, visitor_at(request, owner))
    except NoRoom as error:
        return problem(request, 429, "Too many wrong codes", str(error))
    if not found:
        return problem(request, 404, "No such table", NO_TABLE)
    sitting_down = request.method == "POST" and "move" not in request.POST
    form = SitForm(request.POST if sitting_down else None, label_suffix="")
    if form.is_valid():
        try:
            with holding(found.pk) as party:
                seating.sit(party, owner, form.cleaned_data["name"])
            return HttpResponseRedirect(found.get_absolute_url())
        except NoRoom as error:
            form.add_error(None, str(error))
    context = {"edition": edition_of(found.game), "form": form, "host": found.guests.first()}
    context |= {"table": found, "own_rules": _own_rules(found)}
    return render(request, "together/door.html", context)


def _own_rules(shared: SharedTable) -> Ruleset:
    return Ruleset.of(edition_of(shared.game), shared.settings)


def _act(party: Party, me: Guest, given: QueryDict) -> str:
    """Returns why not, if the press did nothing."""
    move, game = given.get("move", ""), edition_of(party.table.game).game
    race, ms = (whole_number(given.get(name, "")) for name in ("position", "ms"))
    try:
        if party.opened and move in (*game.calls, *game.turns):
            umpire.shout(party, me, race, move, ms)
        elif move == "finish":
            umpire.stop(party, me)
        elif move == "bot":
            if slow := umpire.holding_up(party, me):
                slow.bot_turns = True
                party.changed()
        else:
            seating.arrange(party, me, move.split())
    except (NotNow, NoRoom) as error:
        return str(error)
    except Refused as refused:
        assert party.opened
        return edition_of(game.slug).tell(refused.why, viewer_for(party.opened, me).names)
    return ""


def _catch_up(party: Party, me: Guest) -> None:
    """The answer will show this guest the latest card, so the server's own timing starts now."""
    umpire.decide(party)
    if me.race != party.table.race:
        me.race, me.shown, me.silent = party.table.race, party.now, 0


def _draw(request: HttpRequest, party: Party, me: Guest, notice: str = "") -> HttpResponse:
    shared, opened, part = party.table, party.opened, from_htmx(request)
    edition, url = edition_of(shared.game), shared.get_absolute_url()
    context: dict[str, Any] = {
        "edition": edition,
        "table": shared,
        "me": me,
        "url": url,
        "notice": notice,
        "own_rules": partial(_own_rules, shared),
        "pack": edition.game.packs.get(shared.settings.get("faces", ""), ()),
        "rows": partial(rows_of, party, me),
        "poll": POLL_MS if party.playing else ROOM_POLL_MS,
        "quiet": umpire.quiet_ms(party),
        "position": shared.race,
        "race": shared.race,
        "game_part": "together/room.html",
    }
    if opened and (party.playing or (me.kept and not me.ready)):
        sitting = opened.sitting
        context |= {
            "game_part": "together/game.html",
            "screen": shared_screen(edition, party, opened, me),
            "beat": f"{shared.race}.{len(sitting.race.voices)}",
            "slow": umpire.holding_up(party, me),
        }
        if not part or "story" in given_in(request):
            context["story"] = story_of(edition, sitting, viewer_for(opened, me), hurried=True)
        if sitting.closed:
            own = replace(opened.options, people=(me.seat,), company=len(sitting.people) - 1)
            alone = replace(sitting, people=own.people)
            end = end_of(edition, "", alone, own, calls_of(opened.saved))
            places = (place for row in context["screen"].layout.rows for place in row.places)
            cameos = [place.cameo for place in places if place.number in sitting.table.winners]
            context["end"] = replace(end, cameos=cameos)
            # Only now: nobody can pause a shared table, so watching would cost a race.
            context["why"] = me.kept and context["screen"].why(f"/play/{me.kept}/")
    else:
        context |= {
            **invitation(request, url),
            "hosting": me is party.host,
            "head_starts": {ms: in_seconds(ms) for ms in seating.HEAD_STARTS},
        }
    only_story = request.path == url and "story" in request.GET
    name = "game/story.html" if only_story else "game/swap.html"
    response = render(request, name if part else "together/table.html", context)
    response["Cache-Control"] = "no-store"
    return response
