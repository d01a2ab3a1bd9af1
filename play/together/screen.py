"""What one browser sees of a shared table: the ordinary game screen, or the waiting room."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

from play.game.display.cast import Viewer, viewer_at
from play.game.display.screen import Screen, screen_of
from play.models import Guest
from play.sitting.pressing import TOO_LATE
from play.sitting.sitting import Sitting
from play.sitting.snapshot import Phase
from play.storage.opening import Opened
from play.timings import PATIENCE_MS
from play.together import door, umpire
from play.together.party import Party
from rulebook.content.edition import Edition
from rulebook.content.narration import listed
from rulebook.display.buttons import Button, go_button
from rulebook.display.layout import Place, cameo_of
from rulebook.text.names import isolated


class GuestRow(NamedTuple):
    """Someone in the waiting room, or in the score."""

    guest: Guest
    cameo: str
    notes: str


def in_seconds(ms: int) -> str:
    return f"{ms / 1000:g} s"


def rows_of(party: Party, me: Guest) -> list[GuestRow]:
    def notes(guest: Guest) -> str:
        facts = {
            "you": guest is me,
            "host": guest is party.host,
            _absence(guest): guest.away,
            f"{in_seconds(guest.head_start)} head start": guest.head_start and not guest.left,
        }
        return ", ".join(fact for fact, holds in facts.items() if holds)

    scored = (guest for guest in party.guests if guest.wins or not guest.left)
    return [GuestRow(guest, cameo_of(guest.emblem), notes(guest)) for guest in scored]


def _absence(guest: Guest) -> str:
    return "left" if guest.left else "away"


def names_of(guests: Iterable[Guest], me: Guest | None = None) -> str:
    return listed(["you" if guest is me else isolated(guest.name) for guest in guests])


def awaited(party: Party, me: Guest) -> str:
    """What the table is waiting for, between games."""
    if me.ready and not party.present[1:]:
        return "Waiting for somebody else: a game needs two people."
    if unready := [guest for guest in party.present if not guest.ready]:
        return f"Waiting for {names_of(unready, me)} to press Play again."
    return f"Waiting for {names_of([party.host or me], me)} to start the game."


def claim_before(party: Party, me: Guest) -> tuple[Guest, str] | None:
    claimed = (guest for guest in party.guests if door.may_vouch(party, me, guest))
    return next(((guest, door.ticket(guest)) for guest in claimed), None)


def has_stalled(party: Party) -> bool:
    """People have gone, and no two of those who are left can race each other."""
    assert party.opened
    sitting, racing = party.opened.sitting, party.racing
    return not racing[1:] and len(racing) < len({*sitting.people} & {*sitting.table.playing})


def viewer_for(opened: Opened, me: Guest) -> Viewer:
    return viewer_at((me.seat,) if me.seat else (), opened.options.names)


def shared_screen(edition: Edition, party: Party, opened: Opened, me: Guest) -> Screen:
    """The table goes on by itself here, so the only way on is to turn your own card."""
    sitting, viewer = opened.sitting, viewer_for(opened, me)
    screen = screen_of(edition, sitting, opened.options, viewer)
    seated = {guest.seat: guest for guest in party.guests if guest.seat}
    rows = tuple(
        row._replace(places=tuple(_place(each, seated.get(each.number)) for each in row.places))
        for row in screen.layout.rows
    )
    sides = [
        side._replace(buttons=tuple(_button(edition, sitting, viewer, b) for b in side.buttons))
        for side in screen.sides
    ]
    if screen.note == TOO_LATE and party.now - me.pressed >= PATIENCE_MS:
        screen = replace(screen, note="")  # It answers a press, which is long forgotten.
    note = _note(party, sitting, viewer, me)
    return replace(
        screen,
        layout=screen.layout._replace(rows=rows),
        sides=sides,
        note=" ".join(filter(None, (screen.note, note))),
        goal=screen.goal if me.seat else "Watching. You play in the next game",
        finish=screen.finish if umpire.may_finish(party, me) else "",
        onward=None,
    )


def _place(place: Place, guest: Guest | None) -> Place:
    if not guest:
        return place
    head_start = in_seconds(guest.head_start) if guest.head_start else ""
    badge = _absence(guest) if guest.away else head_start
    return place._replace(cameo=cameo_of(guest.emblem), badge=badge)


def _button(edition: Edition, sitting: Sitting, viewer: Viewer, button: Button) -> Button:
    if button.role == "call":
        return button
    turn, mine = edition.wording.verbs["turn"], sitting.table.turn in viewer.seats
    inert = not mine or sitting.phase is not Phase.RACE or sitting.turning
    if button.role == "go":
        means = ("in a moment" if inert else turn.means) if mine else "not your turn"
        button = go_button(edition, "turn", turn.label, means)
    return button._replace(inert=button.inert or inert)


def _note(party: Party, sitting: Sitting, viewer: Viewer, me: Guest) -> str:
    race, seated = sitting.race, [guest for guest in party.guests if guest.seat]
    if any(each.seat in viewer.seats and each.call in sitting.game.calls for each in race.waiting):
        return "Called! Was anyone quicker…?"
    spoke = {voice.seat for voice in race.voices} if race.voices[1:] else set()
    if helped := [guest for guest in seated if guest.head_start and guest.seat in spoke]:
        return " ".join(
            f"{viewer.names[guest.seat - 1]} had a head start of {in_seconds(guest.head_start)}."
            for guest in helped
        )
    if race.voices or sitting.closed or umpire.holding_up(party, me):
        return ""
    turner = next((guest for guest in seated if guest.seat == sitting.table.turn), None)
    if sitting.table.turn in sitting.people and (not turner or turner.bot_turns):
        return "A bot is turning."
    away = [guest for guest in seated if guest.away and not guest.bot_turns]
    watching = [guest for guest in party.present if not guest.seat and me is party.host]
    return _are(away, "away") or _are([g for g in watching if g is not me], "here, watching")


def _are(guests: list[Guest], what: str) -> str:
    return f"{names_of(guests)} {'are' if guests[1:] else 'is'} {what}." if guests else ""


class Doorstep(NamedTuple):
    """What someone with no place is told. While they wait, their page asks if it has changed."""

    news: str
    waiting: str
    may_sit: bool

    @property
    def key(self) -> str:
        return str(crc32(ascii(self).encode()))


def doorstep(party: Party, owner: str, asked: int | None) -> Doorstep:
    me, here, news, waiting = party.guest_of(owner), party.heard, "", ""
    if me and me.left:
        news = "You have left this table, or the host freed your seat. Your score is kept."
    elif not me and (moved := [guest for guest in party.guests if guest.former == owner]):
        news = f"{names_of(moved)} has moved to another browser, so this one has no seat."
    may_sit = bool(me and not me.left) or not (party.full and here)
    if claimed := next((guest for guest in party.guests if guest.claimant == owner), None):
        name, judges = names_of([claimed]), [g for g in here if door.may_vouch(party, g, claimed)]
        waiting = f"Waiting for another player to say that you are {name}."
        if not judges:
            waiting += " None is here now. Ask one to open the link."
            waiting += " You can sit down meanwhile: your wins will be added up." * may_sit
    elif asked and not (me and me.pk == asked):
        news = "Nobody said that it is you. You can ask again."
    if not (may_sit or waiting):
        waiting = (
            "This table is full. Waiting for somebody to leave, "
            f"or for {names_of(here[:1])} to free a seat between games."
        )
    return Doorstep(news, waiting, may_sit)
