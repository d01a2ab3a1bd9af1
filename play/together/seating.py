"""Between games: opening a table, what the host may do, and dealing."""

from dataclasses import replace

from django.db import transaction

from play.game.display.cast import BOT_NAMES
from play.game.starting import begin
from play.models import Guest, SharedTable
from play.sitting.pressing import NotNow
from play.storage.opening import open_game
from play.storage.quotas import counted_today
from play.storage.saving import Visitor
from play.together import clock, door
from play.together.copies import hand_out
from play.together.forms import TableForm
from play.together.party import Party
from play.web.rooms import open_room
from rulebook.content.library import edition_of

HEAD_STARTS = (0, 250, 500, 1000)


@transaction.atomic
def open_table(host: Visitor, form: TableForm, once: str) -> SharedTable:
    once = once and f"{once} {form.settings}"
    still_at = Guest.objects.filter(owner=host.owner, left=False).values("table")
    # A table that they have left no longer counts against them.
    SharedTable.objects.filter(owner=host.owner).exclude(pk__in=still_at).update(owner="")
    table, made = open_room(SharedTable, host, once, game=form.edition.slug, settings=form.settings)
    if made:
        door.sit(Party(table, [], clock.now()), host.owner, form.cleaned_data["name"])
    return table


def arrange(party: Party, me: Guest, words: list[str]) -> None:
    """What a button of the waiting room does. Each says how things are to be."""
    guests = {str(guest.pk): guest for guest in party.placed}
    if party.playing:
        return  # It was pressed as the game began.
    match words:
        case ["again"]:
            me.ready = True
            if all(guest.ready for guest in party.placed) and party.present[1:]:
                _deal(party)
        case ["start"] if party.may_start(me):
            _deal(party)
        case _ if me is not party.host:
            raise NotNow("Only the host can do that.")
        case ["free", pk] if pk in guests and guests[pk] is not me:
            door.leave(party, guests[pk])
        case ["head-start", pk, ms] if pk in guests and ms in map(str, HEAD_STARTS):
            guests[pk].head_start = int(ms)
        case _:
            raise NotNow("That cannot be done at this table.")
    party.stirred()


def _deal(party: Party) -> None:
    table, guests, edition = party.table, party.present, edition_of(party.table.game)
    if len(guests) < 2:
        raise NotNow("Wait until somebody else is here.")
    form = TableForm(edition, table.settings)
    form.full_clean()
    options = form.options_for(len(guests))
    names = [guest.name for guest in guests]
    taken = {name.casefold() for name in names}
    names += [name for name in BOT_NAMES if name.casefold() not in taken][: options.bots]
    table.address = table.address or counted_today(table.code)  # Its opener's went with the day.
    nobody = Visitor(f"table {table.code}", table.address)  # So no browser can open it.
    saved = begin(nobody, edition, replace(options, names=tuple(names)), None)
    if table.saved:
        table.saved.delete()  # Everyone who played it has a copy.
    table.saved, party.opened = saved, open_game(saved)
    table.settings = {name: value for name, value in table.settings.items() if name != "seed"}
    table.race, table.race_began = table.race + 1, party.now
    for guest in party.guests:
        guest.seat = guests.index(guest) + 1 if guest in guests else 0
        guest.kept, guest.ready, guest.bot_turns = None, False, False
    if not party.playing:  # The deal itself can end a game.
        hand_out(party, newly=True)
