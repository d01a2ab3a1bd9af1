"""Combination, from the undated sheet of David M. Pfaelzer & Co. [ed.] marks a ruling of ours."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations
from typing import ClassVar

from rulebook.engine.game import GOOD, IGNORED, WRONG, Bet, Game
from rulebook.engine.moves import Event, Events, Move, Played
from rulebook.engine.table import Card, Cards, Seat, Seats, Table

NUMBERS = ("1", "2", "3", "4")
Faces = tuple[Card, ...]  # What each seat shows: a card, or one of these two.
NO_CARD, OUT = "no card", "out"
REMEMBERED = 8192  # Four numbers make few patterns, so each is worked out once.


class Combination(Game):
    slug = "combination"
    rule_count = 14
    kinds = NUMBERS
    fewest_seats = 4
    largest_pack = 208
    calls = ("combination", "wearbetter")
    turns = ("turn", "announce")
    readings: ClassVar[Mapping[str, tuple[str, str]]] = {
        "order": ("any", "in-sequence"),
        "after-call": ("leave", "take-up"),
        "shuffle": ("barren-pass", "first-pass"),
        "chance": ("every-stage", "four-card-only"),
        "three-cards": ("any", "others"),
    }
    to_spot = frozenset({"early", "covered"})
    conclusions = frozenset({"first-out", "won", "blocked", "fewest"})
    seating_rule = "combination-1"
    dealing_rule = "combination-2"
    turning_rule = "combination-4"
    waiting_rule = "combination-14"
    taking_up_rule = "combination-7"
    winning_rule = "combination-9"

    def pack(self, size: int) -> Cards:
        return NUMBERS * (size // 4)

    def goal(self, table: Table) -> Event:
        return Event("shed-all", "combination-9", cards=_target(table))

    def judge(self, table: Table, seat: int, call: str) -> Event:
        if table.seat(seat).out:
            rule = "combination-12" if call == "wearbetter" else "combination-5"
            return Event("call-from-out", rule, seat, verdict=IGNORED)
        if call == "wearbetter":
            return _judge_wearbetter(table, seat)
        if table.settled:
            return Event("too-late", "combination-5", seat, verdict=IGNORED)
        return _judge_combination(_faces(table), seat, table.readings["order"])

    def bet(self, table: Table, seat: int) -> Bet | None:
        if self.refusal(table, Move(seat, "announce")):
            return None
        completing = _completing(_faces(table), seat, table.readings["order"])
        needs = tuple(card for card in NUMBERS if card in completing)
        others = len(table.playing) - 1
        return Bet(needs, shed=min(2 * others, table.seat(seat).held), gain=others)

    def _dealt(self, table: Table) -> Events:
        return (*super()._dealt(table), Event("face-down", "combination-3"))

    def _pay(self, table: Table, call: Event) -> Played:
        if call.kind == "wearbetter":
            seats = list(table.seats)
            _give(seats, call.seat, call.seats)
            paid = table.but(seats, offender=0)
            events: Events = (Event("gave", call.rule, call.seat, seats=call.seats, number=1),)
        elif call.verdict is GOOD:
            paid, events = _shed(table, call, each=2 if call.kind == "lucky" else 1)
        else:
            paid, events = _collect(table, call)
        paid, stock = self._take_stock(table, paid)
        return paid, events + stock

    def _turn_refusal(self, table: Table, move: Move) -> Event | None:
        if move.verb == "announce":
            return _announce_refusal(table, move.seat)
        if table.early:
            return Event("one-early-only", "combination-14", move.seat, seats=(table.early,))
        return None

    def _shuffle_ban(self, table: Table, seat: int) -> str | None:
        once_only = table.readings["shuffle"] == "first-pass"
        return "not-first-time" if once_only and table.seat(seat).taken_up else None

    def _turn(self, table: Table, number: int, verb: str) -> Played:
        faces, was_settled = _faces(table), table.settled
        completing = _completing(faces, number, table.readings["order"])
        seat, events = self._turn_card(table, number, "combination-4")
        settled = was_settled and NO_CARD in completing
        if number == table.turn:
            table = table.after_turn(number, seat, settled, early=table.early)
        else:
            table = table.after_turn(number, seat, settled, early=number, offender=number)
            events += (Event("early", "combination-14", number, seats=(table.turn,)),)
        if shows := seat.pile[-1] in completing:
            table = table.clear_idle()
        elif faces[number - 1] in completing and not was_settled:
            events += (Event("covered", "combination-8", number),)
        if verb != "announce":
            return table, events
        kind, verdict = ("lucky", GOOD) if shows else ("unlucky", WRONG)
        judged = Event(kind, "combination-13", number, seats=(number,), verdict=verdict)
        table, paid = self._pay(table, judged)
        return table, (Event("announced", "combination-13", number), *events, judged, *paid)

    def _take_stock(self, before: Table | None, table: Table) -> Played:
        held = tuple(frozenset(seat.hand + seat.pile) for seat in table.seats if not seat.out)
        events: Events = ()
        if len(held) + sum(map(len, table.places)) < len(table.seats):
            table, events = _place_those_out(table)
        if not table.ending and _cannot_supply(held, table.readings["order"]):
            table, blocked = _block(table)
            events += blocked
        return table, events


def _place_those_out(table: Table) -> Played:
    """combination-9 to -11: those newly out take the next place, and the rest play on."""
    playing = table.playing
    accounted = {*playing, *chain(*table.places)}
    gone = tuple(n for n in table.leftwards(1) if n not in accounted)
    rule = "combination-10" if len(playing) > 2 else "combination-11"
    kind, placing = ("out", rule) if table.winners else ("first-out", "combination-9")
    out = Event(kind, placing, seats=gone)
    table = table._replace(
        winners=table.winners or gone,
        places=(*table.places, gone),
        early=0 if table.early in gone else table.early,
    )
    if len(playing) == 1:
        return table._replace(ending="won"), (out, Event("won", rule, *playing))
    if len(playing) < len(NUMBERS):
        return table, (out, Event("new-target", rule, cards=_target(table), number=len(playing)))
    return table, (out,)


def _block(table: Table) -> Played:
    blocked = Event("blocked", "combination-9", cards=_target(table))
    if table.winners:
        return table._replace(ending="blocked"), (blocked,)
    least = min(seat.held for seat in table.seats)
    fewest = Event("fewest", "combination-9", seats=table.holding(least), number=least)
    return table._replace(ending="blocked", winners=fewest.seats), (blocked, fewest)


def _target(table: Table) -> Cards:
    return NUMBERS if table.dealing else _target_for(_faces(table))


def _target_for(faces: Faces) -> Cards:
    """combination-10 and -11: one number for each seat with cards, up to four."""
    return NUMBERS[: len(faces) - faces.count(OUT)]


def _faces(table: Table) -> Faces:
    return tuple(seat.showing or (OUT if seat.out else NO_CARD) for seat in table.seats)


def _with(faces: Faces, seat: int, face: Card) -> Faces:
    return (*faces[: seat - 1], face, *faces[seat:])


def _shows(faces: Faces, order: str) -> bool:
    if order == "in-sequence":
        return _has_run([(face,) for face in faces if face != OUT], _target_for(faces))
    return not _missing(faces)


@lru_cache(maxsize=REMEMBERED)
def _completing(faces: Faces, seat: int, order: str) -> frozenset[Card]:
    """What this seat could show for the Combination to show. NO_CARD: it stands without him."""
    return frozenset(f for f in (*NUMBERS, NO_CARD) if _shows(_with(faces, seat, f), order))


def _has_run(ring: Sequence[Container[Card]], target: Cards) -> bool:
    return any(
        all(card in ring[(first + step) % len(ring)] for step, card in enumerate(target))
        for first in range(len(ring))
    )


def _missing(faces: Faces) -> Cards:
    return tuple(card for card in _target_for(faces) if card not in faces)


@lru_cache(maxsize=REMEMBERED)
def _judge_combination(faces: Faces, caller: int, order: str) -> Event:
    target = _target_for(faces)
    if _shows(faces, order):
        showing = tuple(n for n, face in enumerate(faces, 1) if face in target)
        return Event("combination", "combination-5", caller, target, showing, verdict=GOOD)
    if missing := _missing(faces):
        return Event("missing", "combination-6", caller, missing, verdict=WRONG)
    return Event("out-of-order", "combination-6", caller, target, verdict=WRONG)


def _judge_wearbetter(table: Table, caller: int) -> Event:
    offender = table.offender
    if offender == caller:
        return Event("own-offence", "combination-12", caller, verdict=IGNORED)
    if not offender or table.seat(offender).out:
        return Event("no-offence", "combination-12", caller, verdict=IGNORED)
    return Event("wearbetter", "combination-12", caller, seats=(offender,), verdict=GOOD)


def _announce_refusal(table: Table, seat: int) -> Event | None:
    if seat != table.turn:
        return Event("not-in-turn", "combination-13", seat, seats=(table.turn,))
    faces, own_counts = _faces(table), table.readings["three-cards"] == "any"
    if table.readings["chance"] == "four-card-only" and _target_for(faces) != NUMBERS:
        reason = "four-card-only"
    elif len(_missing(faces if own_counts else _with(faces, seat, NO_CARD))) > 1:
        reason = "too-few-showing" if own_counts else "too-few-others"
    elif NO_CARD in _completing(faces, seat, table.readings["order"]):
        reason = "stands-without"
    else:
        return None
    return Event(reason, "combination-13", seat)


def _others(table: Table, caller: int) -> Seats:
    return tuple(n for n in table.leftwards(caller)[1:] if not table.seat(n).out)


def _give(seats: list[Seat], giver: int, takers: Seats, each: int = 1) -> int:
    """Cards from the giver to each taker in order, while they last. Returns how many."""
    seats[giver - 1], cards = seats[giver - 1].give(each * len(takers))
    left = cards
    for taker in takers:
        seats[taker - 1], left = seats[taker - 1].receive(left[:each]), left[each:]
    return len(cards)


def _shed(table: Table, call: Event, each: int) -> Played:
    seats, others = list(table.seats), _others(table, call.seat)
    given = _give(seats, call.seat, others, each)
    paid = others[: -(-given // each)]
    events: Events = (Event("gave", call.rule, call.seat, seats=paid, number=given),)
    if table.readings["after-call"] == "take-up":
        seats = [seat.take_up() for seat in seats]
        events += (Event("all-took-up", "combination-5"),)
    return table.but(seats, settled=True), events


def _collect(table: Table, call: Event) -> Played:
    seats, givers = list(table.seats), _others(table, call.seat)
    cards: Cards = ()
    for giver in givers:
        seats[giver - 1], card = seats[giver - 1].give(1)
        cards += card
    seats[call.seat - 1] = seats[call.seat - 1].receive(cards)
    received = Event("received", call.rule, call.seat, seats=givers, number=len(givers))
    return table.but(seats), (received,)


def _cannot_supply(held: tuple[frozenset[Card], ...], order: str) -> bool:
    """[ed.] Seats holding these numbers could not show the target, whatever they turned."""
    target = NUMBERS[: len(held)]
    if order == "in-sequence":
        return not _has_run(held, target)

    def suppliers(numbers: Iterable[Card]) -> int:
        return sum(not cards.isdisjoint(numbers) for cards in held)

    # Hall's theorem: each number gets a seat of its own unless some k of them share fewer than k.
    sizes = range(1, len(target) + 1)
    return any(suppliers(some) < k for k in sizes for some in combinations(target, k))
