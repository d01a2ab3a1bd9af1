"""Snap, from E. I. Horsman's sheet of 1882. [ed.] marks a ruling of ours."""

from collections.abc import Mapping
from typing import ClassVar

from rulebook.engine.game import GOOD, IGNORED, WRONG, Game
from rulebook.engine.moves import Event, Events, Move, Played
from rulebook.engine.table import CENTRE, Card, Cards, Seats, Table


class Snap(Game):
    slug = "snap"
    rule_count = 11
    kinds = (
        "anchor",
        "bell",
        "candle",
        "clock",
        "fish",
        "hat",
        "key",
        "kite",
        "teapot",
        "umbrella",
    )
    fewest_seats = 2
    largest_pack = 40
    has_centre = True
    calls = ("snap", "snap-centre")
    readings: ClassVar[Mapping[str, tuple[str, str]]] = {
        "callers": ("owners", "anyone"),
        "lead": ("winner", "next"),
        "centre-prize": ("pile", "card"),
        "comeback": ("yes", "no"),
        "last-two": ("play-on", "one-pass"),
        "centre-unbeaten": ("nobody", "last-player"),
        "shuffle": ("barren-pass", "never"),
    }
    conclusions = frozenset(
        {"won", "blocked", "one-pass", "all-in-centre", "centre-unbeaten", "last-player-wins"}
    )
    seating_rule = "snap-1"
    dealing_rule = "snap-2"
    turning_rule = waiting_rule = "snap-4"
    taking_up_rule = "snap-10"
    winning_rule = "snap-7"

    def pack(self, size: int) -> Cards:
        return self.kinds[: size // 4] * 4

    def goal(self, table: Table) -> Event:
        if table.centre and len(table.playing) == 1:
            return Event("match-centre", "snap-11", table.playing[0])
        return Event("win-all-and-centre" if table.centre else "win-all", "snap-7")

    def judge(self, table: Table, seat: int, call: str) -> Event:
        at_centre = call == "snap-centre"
        rule = "snap-9" if at_centre else "snap-5"
        if table.seat(seat).out and not (at_centre and table.readings["comeback"] == "yes"):
            return Event("call-from-out", rule, seat, verdict=IGNORED)
        if seat in table.silenced:
            return Event("call-from-silenced", "snap-8", seat, verdict=IGNORED)
        judged = _judge_centre(table, seat) if at_centre else _judge_snap(table, seat)
        if judged.verdict is WRONG and table.settled:
            return Event("too-late", "snap-6", seat, verdict=IGNORED)
        return judged

    def opens_race(self, before: Table, after: Table) -> bool:
        return len(after.centre) > len(before.centre)  # snap-8 has put a new card on top.

    def _pay(self, table: Table, call: Event) -> Played:
        paid, events = _take(table, call) if call.verdict is GOOD else _forfeit(table, call.seat)
        if paid.seats != table.seats:
            paid = paid._replace(tried=()).clear_idle()
        paid, stock = self._take_stock(table, paid)
        return paid, events + stock

    def _turn_refusal(self, table: Table, move: Move) -> Event | None:
        return Event("not-in-turn", self.waiting_rule, move.seat, seats=(table.turn,))

    def _shuffle_ban(self, table: Table, seat: int) -> str | None:
        if table.readings["shuffle"] == "never":
            return "no-shuffling"
        return "lone-shuffle" if len(table.playing) == 1 else None

    def _turn(self, table: Table, number: int, verb: str) -> Played:
        playing = len(table.playing)
        rule = "snap-4" if any(seat.pile for seat in table.seats) else "snap-3"
        drawn: Events = ()
        if playing == 1:
            rule = "snap-11"
            if _pass_spent(table):
                table, drawn = _draw_from_centre(table, number)
                if table.ending:
                    return table, drawn
        elif playing == 2 and table.readings["last-two"] == "one-pass" and _pass_spent(table):
            return _most_cards_win(table, "one-pass", "snap-10")
        seat, turned = self._turn_card(table, number, rule)
        return table.after_turn(number, seat, silenced=_still_silenced(table)), drawn + turned

    def _take_stock(self, before: Table | None, table: Table) -> Played:
        playing = table.playing
        were = before.playing if before else playing
        events = tuple(Event("out", "snap-7", n) for n in were if n not in playing)
        events += tuple(Event("back-in", "snap-9", n) for n in playing if n not in were)
        if not playing:
            return table._replace(ending="centre"), (*events, Event("all-in-centre", "snap-11"))
        if len(playing) == 1 and not table.centre:
            won = Event("won", "snap-7", playing[0])
            return table._replace(ending="won", winners=playing), (*events, won)
        if len(playing) > 1 and _blocked(table):
            table, ended = _most_cards_win(table, "blocked", "snap-7")
            return table, events + ended
        if len(playing) == 1 and (before is None or playing != were):
            events += (Event("alone", "snap-11", playing[0]),)
        elif len(playing) == 2 and len(were) > 2:
            events += (Event("last-two", "snap-10", seats=playing),)
        return table, events


def _showing(table: Table, kind: Card, first: int) -> Seats:
    return tuple(n for n in table.leftwards(first) if table.seat(n).showing == kind)


def _judge_snap(table: Table, caller: int) -> Event:
    faces = [seat.showing for seat in table.seats]
    own = faces[caller - 1]
    for face in faces[caller - 1 :] + faces[: caller - 1]:
        if face and faces.count(face) > 1:
            matching = _showing(table, face, caller)
            if face == own or table.readings["callers"] == "anyone":
                return Event("snap", "snap-5", caller, (face,), matching, verdict=GOOD)
            return Event("not-owner", "snap-8", caller, (face,), matching, verdict=WRONG)
    if own:
        return Event("no-like", "snap-8", caller, (own,), (caller,), verdict=WRONG)
    return Event("nothing-showing", "snap-8", caller, verdict=WRONG)


def _judge_centre(table: Table, caller: int) -> Event:
    if not table.centre:
        return Event("centre-empty", "snap-8", caller, verdict=WRONG)
    top = table.centre[-1]
    if matching := _showing(table, top, caller):
        return Event("snap-centre", "snap-9", caller, (top,), (CENTRE, *matching), verdict=GOOD)
    return Event("no-like-centre", "snap-8", caller, (top,), (CENTRE,), verdict=WRONG)


def _take(table: Table, call: Event) -> Played:
    """snap-6 and snap-9: everything that matched goes under the caller's hand."""
    prize: Cards = ()
    seats = list(table.seats)
    for place in call.seats:
        if place == CENTRE:
            left = table.centre[:-1] if table.readings["centre-prize"] == "card" else ()
            prize += table.centre[len(left) :]
            table = table._replace(centre=left)
        else:
            prize += seats[place - 1].pile
            seats[place - 1] = seats[place - 1].without_pile()
    seats[call.seat - 1] = seats[call.seat - 1].receive(prize)
    turn = call.seat if table.readings["lead"] == "winner" else table.turn
    kind, rule = ("took-centre", "snap-9") if CENTRE in call.seats else ("took-piles", "snap-6")
    took = Event(kind, rule, call.seat, number=len(prize))
    return table.but(seats, turn, settled=True), (took,)


def _forfeit(table: Table, caller: int) -> Played:
    """snap-8. The card from the hand and the silence are [ed.]: blind shouting must not pay."""
    seat = table.seat(caller)
    silenced = (*table.silenced, caller)
    if seat.out:
        return table._replace(silenced=silenced), (Event("out-for-good", "snap-8", caller),)
    if seat.pile:
        kind, lost, seat = "pile-to-centre", seat.pile, seat.without_pile()
    else:
        kind, (seat, lost) = "card-to-centre", seat.give(1)
    table = table.with_seat(caller, seat)._replace(centre=table.centre + lost, silenced=silenced)
    silence = Event("out-for-good" if seat.out else "silenced", "snap-8", caller)
    return table, (Event(kind, "snap-8", caller, lost[-1:], number=len(lost)), silence)


def _still_silenced(table: Table) -> Seats:
    """[ed.] A new card lifts the silence, except from a seat that is out."""
    return tuple(seat for seat in table.silenced if table.seat(seat).out)


def _pass_spent(table: Table) -> bool:
    return all(seat.idle >= seat.held for seat in table.seats)


def _draw_from_centre(table: Table, player: int) -> Played:
    """snap-11: the top kind has been tried, so another is drawn out, or the game ends."""
    centre = table.centre
    tried = (*table.tried, centre[-1])
    for at in reversed(range(len(centre))):
        if centre[at] not in tried:
            table = table._replace(
                centre=(*centre[:at], *centre[at + 1 :], centre[at]), tried=tried
            )
            return table.clear_idle(), (Event("drawn", "snap-11", player, (centre[at],)),)
    if table.readings["centre-unbeaten"] == "last-player":
        ended = Event("last-player-wins", "snap-11", player)
        return table._replace(ending="centre", winners=(player,)), (ended,)
    return table._replace(ending="centre"), (Event("centre-unbeaten", "snap-11", player),)


def _blocked(table: Table) -> bool:
    """[ed.] No kind is in two places where it could show, so no call can ever be good."""
    seen = set(table.centre[-1:])
    for seat in table.seats:
        if not seen.isdisjoint(cards := seat.hand + seat.pile):
            return False
        seen.update(cards)
    return True


def _most_cards_win(table: Table, ending: str, rule: str) -> Played:
    most = max(seat.held for seat in table.seats)
    winners = table.holding(most)
    ended = Event(ending, rule, seats=winners, number=most)
    return table._replace(ending=ending, winners=winners), (ended,)
