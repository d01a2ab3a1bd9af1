"""Opening a table, its one page, and the poll that keeps that page up to date."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from play.game.display.result import end_of
from play.game.display.screen import story_of
from play.models import Guest, SharedTable
from play.sitting.pressing import NotNow
from play.storage.opening import calls_of
from play.storage.quotas import NoRoom
from play.timings import POLL_MS
from play.together import clock, door, screen, seating, umpire
from play.together.forms import SitForm, TableForm
from play.together.glance import glance_at
from play.together.party import Party, holding, looking_at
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
        .filter(guests__owner=owner, guests__left=False)
        .order_by("-used")
        .prefetch_related(Prefetch("guests", Guest.objects.filter(left=False), "placed"))
    )
    context = {"edition": edition, "form": form, "error": error, "tables": own[:5]}
    if form.is_valid():
        context["own_rules"] = form.ruleset
    return render(request, "together/set_up.html", context)


@for_visitor
def table(request: HttpRequest, owner: str, code: str) -> HttpResponse:
    mine = SharedTable.admitting().filter(guests__owner=owner, guests__left=False)
    found = mine.filter(code=code_in(code)).first()
    if not found or "door" in request.GET:
        return _at_the_door(request, owner, code_in(code))
    if code != found.code:
        return redirect(found)
    notice = ""
    with holding(found.pk) as party:
        if me := party.admit(owner):
            notice = _act(party, me, request.POST) if "move" in request.POST else ""
            _catch_up(party, me)
    if not me or me.left:
        return HttpResponseClientRedirect("/table/") if from_htmx(request) else redirect("/table/")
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
            if me := party.admit(owner):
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
    try:
        found = find_by_code(SharedTable, code, visitor_at(request, owner))
    except NoRoom as error:
        return problem(request, 429, "Too many wrong codes", str(error))
    if from_htmx(request) and not (found and "told" in request.GET):
        return HttpResponseClientRefresh()
    if not found:
        return problem(
            request, 404, "No such table", NO_TABLE, box="together/code_box.html", code=code
        )
    party, url = looking_at(found.pk), found.get_absolute_url()
    if "claim" in request.POST:
        with holding(found.pk) as party:
            door.claim(party, owner, asked := whole_number(request.POST["claim"]))
        return redirect(f"{url}?door={asked}" if asked else url)
    me, asked = party.guest_of(owner), whole_number(request.GET.get("door", ""))
    if me and me.pk == asked and not me.left:
        return HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)
    step = screen.doorstep(party, owner, asked)
    if from_htmx(request):
        return _unchanged() if request.GET["told"] == step.key else HttpResponseClientRefresh()
    sitting_down = request.method == "POST" and "move" not in request.POST
    form = SitForm(request.POST if sitting_down else None, label_suffix="")
    namesake = None
    if form.is_valid() and "ask" in request.POST and not me:
        namesake = door.namesake(party, owner, form.cleaned_data["name"])
    if form.is_valid() and not namesake:
        with suppress(NotNow):  # It is full, as the door will say.
            with holding(found.pk) as held:
                door.sit(held, owner, form.cleaned_data["name"], deserted=not party.heard)
            return redirect(url)
        step = screen.doorstep(looking_at(found.pk), owner, asked)
    context = {
        "edition": edition_of(found.game),
        "table": found,
        "own_rules": _own_rules(found),
        "form": form,
        "step": step,
        "asked": asked or "",
        "known": me,
        "namesake": namesake,
        "here": screen.names_of(party.heard),
        "away": screen.names_of(guest for guest in party.placed if guest not in party.heard),
        "others": [guest for guest in party.guests if guest.remembered and guest is not me],
    }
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
        elif move in ("finish", "end"):
            umpire.stop(party, me, at_any_point=move == "end")
        elif move == "bot":
            for guest in umpire.holding_up(party, me):
                guest.bot_turns = True
                party.changed()
        elif move == "leave":
            door.leave(party, me)
        elif move.startswith(("yes ", "no ")):
            word, _, ticket = move.partition(" ")
            door.answer(party, me, ticket, yes=word == "yes")
        else:
            seating.arrange(party, me, move.split())
    except (NotNow, NoRoom) as error:
        return str(error)
    except Refused as refused:
        assert party.opened
        return edition_of(game.slug).tell(refused.why, screen.viewer_for(party.opened, me).names)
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
        "rows": partial(screen.rows_of, party, me),
        "hosting": me is party.host,
        "may_end": umpire.may_end(party, me),
        "playing": party.playing,
        "awaited": partial(screen.awaited, party, me),
        "claim": screen.claim_before(party, me),
        "head_starts": {ms: screen.in_seconds(ms) for ms in seating.HEAD_STARTS},
        "poll": POLL_MS if party.playing else ROOM_POLL_MS,
        "quiet": umpire.quiet_ms(party),
        "position": shared.race,
        "race": shared.race,
        "game_part": "together/room.html",
    }
    if opened and (party.playing or not me.ready):
        sitting = opened.sitting
        context |= {
            "game_part": "together/game.html",
            "screen": screen.shared_screen(edition, party, opened, me),
            "beat": f"{shared.race}.{len(sitting.race.voices)}",
            "slow": screen.names_of(umpire.holding_up(party, me)),
            "stalled": partial(screen.has_stalled, party),
        }
        if not part or "story" in given_in(request):
            viewer = screen.viewer_for(opened, me)
            context["story"] = story_of(edition, sitting, viewer, hurried=True)
        if sitting.closed:
            own = opened.options
            if me.seat:
                own = replace(own, people=(me.seat,), company=len(sitting.people) - 1)
            alone = replace(sitting, people=own.people)
            end = end_of(edition, "", alone, own, calls_of(opened.saved))
            places = (place for row in context["screen"].layout.rows for place in row.places)
            cameos = [place.cameo for place in places if place.number in sitting.table.winners]
            context["end"] = replace(end, cameos=cameos, won=me.seat in sitting.table.winners)
            # Only now: nobody can pause a shared table, so watching would cost a race.
            context["why"] = me.kept and context["screen"].why(f"/play/{me.kept}/")
    else:
        context |= invitation(request, url)
        context |= {"may_start": party.may_start(me), "enough": party.present[1:]}
    only_story = request.path == url and "story" in request.GET
    name = "game/story.html" if only_story else "game/swap.html"
    response = render(request, name if part else "together/table.html", context)
    response["Cache-Control"] = "no-store"
    return response
