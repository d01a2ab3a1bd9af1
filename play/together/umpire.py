"""Bringing separate screens to the one race: whose time is believed, and how long anyone waits."""

from play.bots.decisions import Shout
from play.game.display.result import result_of
from play.models import Guest
from play.sitting.bookkeeping import finish
from play.sitting.hearing import call_of, go_on, hear
from play.sitting.pressing import TOO_LATE, NotNow, Press, check
from play.sitting.race import LAST_MS
from play.sitting.sitting import NEXT, Change, Sitting
from play.sitting.snapshot import Phase
from play.sitting.waiting import HOLD_MS, verdict_ms
from play.storage.opening import open_game
from play.storage.saving import save_press
from play.together.keepsakes import hand_out
from play.together.party import Party

QUICKEST_MS = 120  # No hand is quicker.
SLOWEST_LINE_MS = 1000  # How much better than the server saw for itself a time may be.
TURN_MS = 1000  # No turn counts as sooner, so that everyone has time to call.
BOTS_TURN_MS = 1300
LONGEST_VERDICT_MS = 3000  # Nobody can hurry one on.
PATIENCE_MS = 20_000  # Then the others may let a bot turn, even for someone who is there.


def note_silence(party: Party, me: Guest, race: int | None, silent: int | None) -> None:
    """A page that cannot time a card has been silent since it was sent that card."""
    if race == me.race == party.table.race:
        me.silent = max(me.silent, party.now - me.shown if silent is None else silent)


def shout(party: Party, me: Guest, race: int | None, verb: str, ms: int | None) -> None:
    """A call or a turn. Raises `NotNow` or `Refused`."""
    assert party.opened
    sitting = party.opened.sitting
    if not me.seat:
        raise NotNow("You are watching this game, and will have a seat in the next.")
    if not race == me.race == party.table.race:
        if verb in sitting.game.calls:
            raise NotNow(TOO_LATE)
        return
    check(sitting, Press(me.seat, verb, ms))
    me.pressed, me.bot_turns = party.now, False
    seen = party.now - party.waited - me.shown  # Our own queue is not their slowness.
    believed = max(seen if ms is None else ms, QUICKEST_MS, seen - SLOWEST_LINE_MS)
    if verb in sitting.game.calls:
        call = call_of(sitting, me.seat, verb, believed)
        sooner = min(me.head_start, believed * 0.999)  # Never before the card, and still in order.
        decide(
            party, call._replace(delay_ms=call.delay_ms - sooner, ms=ms if ms == believed else None)
        )
    elif not turning(sitting):
        me.silent = max(me.silent, believed)
        decide(party, Shout(max(believed, TURN_MS), me.seat, verb))


def may_finish(party: Party, me: Guest) -> bool:
    """One person must not end it while others play on for places, unless that is the host."""
    sitting = party.opened.sitting if party.opened else None
    return bool(
        sitting and sitting.may_finish and me.seat and (sitting.all_out or me is party.host)
    )


def stop(party: Party, me: Guest) -> None:
    if party.opened and party.playing and may_finish(party, me):
        _save(party, finish(party.opened.sitting))


def holding_up(party: Party) -> Guest | None:
    """Whoever should turn, if the others may let a bot do it."""
    if not party.opened or party.opened.sitting.phase is not Phase.RACE:
        return None
    slow = party.now - party.table.race_began >= PATIENCE_MS
    turners = (guest for guest in party.guests if guest.seat == party.opened.sitting.table.turn)
    return next((guest for guest in turners if (guest.away or slow) and not guest.bot_turns), None)


def turning(sitting: Sitting) -> bool:
    return any(each.call not in sitting.game.calls for each in sitting.race.waiting)


def decide(party: Party, *shouts: Shout) -> None:
    """Judge whatever is ready, and leave word of what the rest is waiting for."""
    table = party.table
    table.wanted = None
    if not party.opened or not (party.playing or shouts):
        return
    sitting = party.opened.sitting
    if sitting.phase is Phase.VERDICT and not shouts and party.now >= _verdict_ends(party, sitting):
        over = sitting.all_out and sitting.table.winners
        _save(party, finish(sitting) if over else go_on(sitting))
    else:
        change = hear(sitting, [*shouts, *_bots_turn(party, sitting)], _silences(party, sitting))
        if shouts or change.moves or change.sitting.race.voices != sitting.race.voices:
            _save(party, change)
    if party.playing:
        _leave_word(party, party.opened.sitting)


def _bots_turn(party: Party, sitting: Sitting) -> list[Shout]:
    """It is brisk, but leaves time for a head start, and for another bot that means to call."""
    if sitting.phase is not Phase.RACE or turning(sitting):
        return []
    seat, calls = sitting.table.turn, [s for s in sitting.race.waiting if s.seat in sitting.bots]
    brisk = BOTS_TURN_MS + max(guest.head_start for guest in party.guests)
    beat = max([brisk, *(call.delay_ms + 1 for call in calls)])
    if seat not in sitting.people:
        return [Shout(beat, seat, NEXT)]
    given_up = any(guest.seat == seat and guest.bot_turns for guest in party.guests)
    return [Shout(beat, seat, "turn")] if given_up else []


def _waiting(party: Party, sitting: Sitting) -> list[Shout]:
    return sorted([*sitting.race.waiting, *_bots_turn(party, sitting)], key=lambda each: each[:2])


def _held_until(party: Party, waiting: Shout) -> int:
    made = party.table.race_began + round(waiting.delay_ms % LAST_MS)
    arrived = (guest.pressed for guest in party.guests if guest.seat == waiting.seat)
    return max([made, *arrived]) + HOLD_MS + max(guest.head_start for guest in party.guests)


def _silences(party: Party, sitting: Sitting) -> dict[int, float]:
    """What each page has said; but nobody waits for ever, nor at all for someone who is away."""
    table = party.table
    overdue = (each for each in _waiting(party, sitting) if _held_until(party, each) <= party.now)
    presumed = max((each.delay_ms for each in overdue), default=0)

    def silence(guest: Guest) -> float:
        if guest.away:
            return party.now - table.race_began
        return guest.silent - guest.head_start if guest.race == table.race else 0

    return {guest.seat: max(presumed, silence(guest)) for guest in party.guests}


def _verdict_ends(party: Party, sitting: Sitting) -> int:
    return party.table.last_move + min(verdict_ms(sitting), LONGEST_VERDICT_MS)


def _leave_word(party: Party, sitting: Sitting) -> None:
    table, waiting = party.table, _waiting(party, sitting)
    times = [_held_until(party, each) for each in waiting]
    if sitting.phase is Phase.VERDICT:
        times.append(_verdict_ends(party, sitting))
    elif party.now < (impatient := table.race_began + PATIENCE_MS):
        times.append(impatient)
    elif table.last_move < impatient:
        table.last_move = party.now  # So that the offer of a bot is drawn once.
        party.changed()
    if waiting:
        table.wanted = waiting[0].delay_ms
        made = table.race_began + round(table.wanted) + 1
        if made > party.now and len(party.present) < len(party.guests):
            times.append(made)
    table.due = min([table.due, *times])


def _save(party: Party, change: Change) -> None:
    assert party.opened
    table, (saved, options, before, _), after = party.table, party.opened, change.sitting
    save_press(saved, change, result_of(after, options), table.address)
    saved.refresh_from_db()
    party.opened = open_game(saved)
    fresh = after.at.race is None
    if fresh:
        table.race, table.race_began = table.race + 1, party.now
    if change.moves:
        table.last_move = party.now
    # A shout that is only held is nobody else's business yet.
    if fresh or change.moves or after.race.voices != before.race.voices:
        party.changed()
    if after.closed:
        hand_out(party, newly=not before.closed)
