"""Coming and going: sitting down, leaving, and getting a seat back in another browser."""

from itertools import count

from play.game.display.cast import EMBLEMS
from play.models import Guest
from play.sitting.pressing import NotNow
from play.together.copies import give_copy
from play.together.party import Party
from rulebook.content.narration import YOU


def sit(party: Party, owner: str, name: str, deserted: bool = False) -> None:
    """At a `deserted` table nobody can free a place, so the last to have come gives theirs up."""
    me = party.guest_of(owner)
    if me and not me.left:
        return
    if party.full:
        if not deserted:
            raise NotNow("This table is full.")
        leave(party, party.placed[-1])
    if me:
        return _come_back(party, me)
    for guest in [guest for guest in party.guests if not guest.remembered]:
        _forget(party, guest)
    emblem = _free_emblem(party)
    name = name or emblem
    taken = {each.casefold() for each in (YOU, *(guest.name for guest in party.guests))}
    numbered = (f"{name} {n}" if n > 1 else name for n in count(1))
    name = next(each for each in numbered if each.casefold() not in taken)
    party.table.guests.create(
        owner=owner, name=name, emblem=emblem, seen=party.now, ready=not party.playing
    )
    party.stirred()


def namesake(party: Party, owner: str, name: str) -> Guest | None:
    """Whom a newcomer of that name may be, unless they have said so already."""
    others = (guest for guest in party.guests if guest.remembered and guest.claimant != owner)
    return next((guest for guest in others if guest.name.casefold() == name.casefold()), None)


def leave(party: Party, guest: Guest) -> None:
    guest.left = guest.away = guest.bot_turns = True
    party.stirred()


def claim(party: Party, owner: str, pk: int | None) -> None:
    """This browser says that it is that guest's, and no other's. By itself that gives nothing."""
    for guest in party.guests:
        if guest.pk == pk and guest.owner != owner:
            guest.claimant = owner
        elif guest.claimant == owner:
            guest.claimant = ""
    party.changed()


def may_vouch(party: Party, me: Guest, claimed: Guest) -> bool:
    """Not just anyone who has walked in, since that may be the claimant over again."""
    known = me.seat or me is claimed or not party.table.race
    return bool(known and claimed.claimant not in ("", me.owner))


def ticket(claimed: Guest) -> str:
    """So that an answer counts only for the claim that was shown."""
    return f"{claimed.pk}-{claimed.claimant[:8]}"


def answer(party: Party, me: Guest, shown: str, yes: bool) -> None:
    for guest in party.guests:
        if ticket(guest) == shown and may_vouch(party, me, guest):
            owner, guest.claimant = guest.claimant, ""
            party.changed()
            return _hand_over(party, guest, owner) if yes else None


def _hand_over(party: Party, guest: Guest, owner: str) -> None:
    if meanwhile := party.guest_of(owner):  # They sat down as a newcomer while they waited.
        guest.wins += meanwhile.wins
        guest.seat = guest.seat or meanwhile.seat
        _forget(party, meanwhile)
    guest.former, guest.owner, guest.kept = guest.owner, owner, None
    if guest.left and not party.full:
        _come_back(party, guest)
    if guest.seat and party.opened and not party.playing:
        give_copy(party, guest)


def _come_back(party: Party, guest: Guest) -> None:
    if guest.emblem in (each.emblem for each in party.placed):
        guest.emblem = _free_emblem(party)
    guest.left = guest.away = guest.bot_turns = False
    guest.seen = party.now
    party.stirred()


def _free_emblem(party: Party) -> str:
    """If possible, not even that of someone who has left."""
    placed, anyone = ({guest.emblem for guest in each} for each in (party.placed, party.guests))
    return min(EMBLEMS, key=lambda emblem: (emblem in placed, emblem in anyone))


def _forget(party: Party, guest: Guest) -> None:
    party.guests.remove(guest)
    guest.delete()
