"""Bringing separate screens to the one race: each times its own hand, and is waited for."""

from contextlib import suppress
from dataclasses import replace

from play import timings
from play.bots.decisions import Shout
from play.game.display.result import result_of
from play.models import Guest
from play.sitting.bookkeeping import finish
from play.sitting.hearing import call_of
from play.sitting.pressing import NotNow, Pressed, check
from play.sitting.sitting import Progress, Sitting
from play.sitting.snapshot import Phase
from play.sitting.step import Clock, Report, step, verdict_is_over
from play.storage.opening import Opened, open_game
from play.storage.quotas import NoRoom
from play.storage.saving import save_press
from play.together.copies import hand_out
from play.together.party import Party

LONGEST_MS = 10**9  # It must fit its column.
ARRIVED_LATE = "Your call arrived late: the table had moved on. It costs nothing."


def note_silence(party: Party, me: Guest, race: int | None, silent: int | None) -> None:
    """A page that cannot time a card has been silent since it was sent that card."""
    if party.playing and race == me.race == party.table.race:
        me.silent = max(me.silent, _since_shown(party, me) if silent is None else silent)


def quiet_ms(party: Party) -> int:
    """How long a page need not poll on this card: only a wrong call could come before a turn."""
    sitting = party.opened.sitting if party.opened else None
    calm = sitting and sitting.phase is Phase.RACE and not sitting.race.good
    return timings.TURN_MS if calm else 0


def _since_shown(party: Party, me: Guest) -> int:
    """Our own queue is not their slowness."""
    return min(max(me.silent, party.now - party.waited - me.shown), LONGEST_MS)


def shout(party: Party, me: Guest, race: int | None, verb: str, ms: int | None) -> None:
    """A call or a turn. Raises `NotNow` or `Refused`."""
    assert party.opened
    sitting = party.opened.sitting
    if not me.seat:
        raise NotNow("You are watching this game, and will have a seat in the next.")
    if not race == me.race == party.table.race:
        if verb in sitting.game.calls:
            raise NotNow(ARRIVED_LATE)
        return
    calling = verb in sitting.game.calls
    if calling and me.seat in sitting.race.spoken(sitting.game.calls):
        return  # It was sent again, because the answer was lost.
    check(sitting, Pressed(me.seat, verb, ms))
    me.bot_turns = False
    if not calling and sitting.turning:
        return
    me.pressed = party.now
    believed = max(
        _since_shown(party, me) if ms is None else min(ms, LONGEST_MS), timings.QUICKEST_MS
    )
    if calling:
        me.silent = LONGEST_MS  # Nobody need wait for them now.
        call = call_of(sitting, me.seat, verb, believed)
        sooner = min(me.head_start, believed * 0.999)  # Never before the card, and still in order.
        decide(
            party, call._replace(delay_ms=call.delay_ms - sooner, ms=ms if ms == believed else None)
        )
    else:
        me.silent = max(me.silent, believed)
        decide(party, Shout(max(believed, timings.TURN_MS), me.seat, verb))


def may_finish(party: Party, me: Guest) -> bool:
    """One person must not end it while others play on for places, unless that is the host."""
    sitting = party.opened.sitting if party.opened else None
    return bool(
        sitting and sitting.may_finish and (me is party.host or (me.seat and sitting.all_out))
    )


def may_end(party: Party, me: Guest) -> bool:
    """A host with no cards may have walked off, so whoever plays on may end it too."""
    racing = party.racing
    return party.playing and (me is party.host or me in racing[:1] or not racing)


def stop(party: Party, me: Guest, at_any_point: bool) -> None:
    if not (party.opened and party.playing):
        return
    sitting = party.opened.sitting
    if may_finish(party, me):
        _save(party, finish(sitting))
    elif at_any_point and may_end(party, me):
        _save(party, Progress(replace(finish(sitting).sitting, closed="host"), ()))


def holding_up(party: Party, me: Guest) -> list[Guest]:
    """Those whom `me` may let bots turn for: whoever is too long about it, and all who are away."""
    if not party.opened or party.opened.sitting.phase is not Phase.RACE:
        return []
    if not (me.seat or may_end(party, me)):
        return []
    turn = party.opened.sitting.table.turn
    slow = party.now - party.table.race_began >= timings.PATIENCE_MS
    others = (guest for guest in party.guests if guest.seat and guest is not me)
    late = [g for g in others if not g.bot_turns and (g.away or (slow and g.seat == turn))]
    return late if any(guest.seat == turn for guest in late) else []


def decide(party: Party, *shouts: Shout) -> None:
    """Judge whatever is ready, and leave word of what the rest is waiting for."""
    table = party.table
    table.wanted = None
    if not party.opened or not (party.playing or shouts):
        return _lose_patience(party, timings.HOST_PATIENCE_MS)
    before = party.opened.sitting
    clock = _clock(party, before)
    if before.all_out and before.table.winners and not shouts and verdict_is_over(before, clock):
        with suppress(NoRoom):  # Then the bots play it out card by card.
            return _save(party, finish(before))
    stepped = step(before, shouts, clock)
    after, moves, _ = stepped.progress
    if shouts or moves or not after.at.race or {*before.race.waiting} - {*after.race.waiting}:
        _save(party, stepped.progress)
    table.race_began, table.last_move = stepped.clock.began, stepped.clock.last_move
    if not after.closed:
        table.wanted = stepped.wanted
        if (ms := stepped.ask_again_ms) is not None:
            table.due = min(table.due, party.now + round(ms))
    if after.phase is Phase.RACE:
        _lose_patience(party, timings.PATIENCE_MS)


def _clock(party: Party, sitting: Sitting) -> Clock:
    table, reports = party.table, dict.fromkeys(sitting.people, Report())
    for guest in party.guests:
        if guest.seat:
            shown = guest.shown if guest.race == table.race else None
            reports[guest.seat] = Report(
                guest.away, guest.bot_turns, guest.head_start, shown, guest.silent, guest.pressed
            )
    return Clock(party.now, began=table.race_began, last_move=table.last_move, reports=reports)


def _lose_patience(party: Party, after_ms: int) -> None:
    table = party.table
    if party.now < (impatient := table.race_began + after_ms):
        table.due = min(table.due, impatient)
    elif table.last_move < impatient:
        table.last_move = party.now  # So that the offer to go on without them is drawn once.
        party.changed()


def _save(party: Party, progress: Progress) -> None:
    assert party.opened
    table, (saved, options, before, position), after = party.table, party.opened, progress.sitting
    if saved.position != position:  # A second save is rare, and the lock is held meanwhile.
        saved.refresh_from_db()
    save_press(saved, progress, result_of(after, options), table.address)
    party.opened = Opened(saved, options, after, position + 1)
    fresh = after.at.race is None
    table.race += fresh
    # A shout that is only held is nobody else's business yet.
    if fresh or progress.moves or after.race.voices != before.race.voices:
        party.changed()
    if after.closed:
        party.stirred()
        saved.refresh_from_db()
        party.opened = open_game(saved)
        hand_out(party, newly=not before.closed)
