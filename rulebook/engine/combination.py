"""Combination, from the undated sheet of David M. Pfaelzer & Co. [ed.] marks a ruling of ours."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import combinations
from typing import ClassVar

from rulebook.engine.game import Bet, Game
from rulebook.engine.moves import Event, Events, Move, Played, Verdict
from rulebook.engine.table import Card, Cards, Seat, Seats, Table

GOOD, WRONG, IGNORED = Verdict.GOOD, Verdict.WRONG, Verdict.IGNORED
NUMBERS = ("1", "2", "3", "4")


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
        target = _target(table)
        if _shows(table):
            showing = tuple(n for n in table.playing if table.seat(n).showing in target)
            return Event("combination", "combination-5", seat, target, showing, verdict=GOOD)
        if missing := _missing(table):
            return Event("missing", "combination-6", seat, missing, verdict=WRONG)
        return Event("out-of-order", "combination-6", seat, target, verdict=WRONG)

    def bet(self, table: Table, seat: int) -> Bet | None:
        if self.refusal(table, Move(seat, "announce")):
            return None
        needs = tuple(card for card in NUMBERS if _shows(table, seat, card))
        others = len(table.playing) - 1
        return Bet(needs, shed=min(2 * others, table.seat(seat).held), gain=others)

    def _dealt(self, table: Table) -> Events:
        return (*super()._dealt(table), Event("face-down", "combination-3"))

    def _pay(self, table: Table, call: Event) -> Played:
        if call.kind == "wearbetter":
            paid = _give(table, call.seat, table.offender)._replace(offender=0)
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
        if table.early and move.seat != table.turn:
            return Event("one-early-only", "combination-14", move.seat, seats=(table.early,))
        return None

    def _shuffle_ban(self, table: Table, seat: int) -> str | None:
        once_only = table.readings["shuffle"] == "first-pass"
        return "not-first-time" if once_only and table.seat(seat).taken_up else None

    def _turn(self, table: Table, move: Move) -> Played:
        number = move.seat
        early = number != table.turn
        uncalled = not table.settled and _shows(table)
        seat, events = self._turn_card(table, number, "combination-4")
        table = table._replace(
            seats=table.seats_with(number, seat),
            turn=table.turn if early else table.left_of(number),
            settled=table.settled and _shows(table, number),
            early=number if early else table.early,
            offender=number if early else 0,
        )
        if shows := _shows(table):
            table = table.clear_idle()
        if early:
            events += (Event("early", "combination-14", number, seats=(table.turn,)),)
        if uncalled and not shows:
            events += (Event("covered", "combination-8", number),)
        if move.verb != "announce":
            return table, events
        kind, verdict = ("lucky", GOOD) if shows else ("unlucky", WRONG)
        judged = Event(kind, "combination-13", number, seats=(number,), verdict=verdict)
        table, paid = self._pay(table, judged)
        return table, (Event("announced", "combination-13", number), *events, judged, *paid)

    def _take_stock(self, before: Table | None, table: Table) -> Played:
        playing = table.playing
        were = before.playing if before else table.leftwards(1)
        gone = tuple(n for n in were if n not in playing)
        events: Events = ()
        if gone and table.winners:
            rule = "combination-10" if len(playing) > 2 else "combination-11"
            events = (Event("out", rule, seats=gone),)
        elif gone:
            table = table._replace(winners=gone)
            events = (Event("first-out", "combination-9", seats=gone),)
        if gone:
            early = 0 if table.early in gone else table.early
            table = table._replace(early=early, places=(*table.places, gone))
        if len(playing) == 1:
            return table._replace(ending="won"), (*events, Event("won", "combination-11", *playing))
        if gone and len(playing) < len(NUMBERS):
            rule = "combination-10" if len(playing) == 3 else "combination-11"
            events += (Event("new-target", rule, cards=_target(table), number=len(playing)),)
        if _blocked(table):
            events += (Event("blocked", "combination-9", cards=_target(table)),)
            if not table.winners:
                fewest = min(seat.held for seat in table.seats)
                table = table._replace(winners=table.holding(fewest))
                events += (Event("fewest", "combination-9", seats=table.winners, number=fewest),)
            table = table._replace(ending="blocked")
        return table, events

    def _rest(self, table: Table, events: Events) -> Played:
        table, events = super()._rest(table, events)
        if table.ending or table.turn != table.early:
            return table, events
        passed = Event("passed-over", "combination-14", table.early)
        table = table._replace(turn=table.left_of(table.turn), early=0)
        return super()._rest(table, (*events, passed))


def _target(table: Table) -> Cards:
    """combination-10 and -11: one number for each seat with cards, up to four."""
    return NUMBERS if table.dealing else NUMBERS[: len(table.playing)]


def _shows(table: Table, seat: int = 0, instead: Card | None = None) -> bool:
    """Whether the Combination shows; or would, if `seat` showed `instead` (by default, no card)."""
    faces = [
        instead if n == seat else pile[-1] if pile else None
        for n, (hand, pile, _, _) in enumerate(table.seats, 1)
        if hand or pile
    ]
    target = NUMBERS[: len(faces)]
    if table.readings["order"] == "in-sequence":
        return _has_run([(face,) for face in faces], target)
    return set(faces).issuperset(target)


def _has_run(ring: Sequence[Container[Card | None]], target: Cards) -> bool:
    return any(
        all(card in ring[(first + step) % len(ring)] for step, card in enumerate(target))
        for first in range(len(ring))
    )


def _missing(table: Table, without: int = 0) -> Cards:
    faces = {seat.showing for n, seat in enumerate(table.seats, 1) if n != without}
    return tuple(card for card in _target(table) if card not in faces)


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
    own_counts = table.readings["three-cards"] == "any"
    if table.readings["chance"] == "four-card-only" and _target(table) != NUMBERS:
        reason = "four-card-only"
    elif len(_missing(table, 0 if own_counts else seat)) > 1:
        reason = "too-few-showing" if own_counts else "too-few-others"
    elif _shows(table, seat):
        reason = "stands-without"
    else:
        return None
    return Event(reason, "combination-13", seat)


def _others(table: Table, caller: int) -> Seats:
    return tuple(n for n in table.leftwards(caller)[1:] if not table.seat(n).out)


def _give(table: Table, giver: int, taker: int) -> Table:
    seat = table.seat(giver)
    if seat.hand:
        card, seat = seat.hand[0], seat._replace(hand=seat.hand[1:])
    else:
        # combination-5 [ed.]: from the bottom, so that the showing card goes last.
        card, seat = seat.pile[0], seat._replace(pile=seat.pile[1:])
    return table.with_seat(giver, seat).with_seat(taker, table.seat(taker).receive((card,)))


def _shed(table: Table, call: Event, each: int) -> Played:
    owed = [n for n in _others(table, call.seat) for _ in range(each)]
    takers = owed[: table.seat(call.seat).held]
    for taker in takers:
        table = _give(table, call.seat, taker)
    paid = tuple(dict.fromkeys(takers))
    events: Events = (Event("gave", call.rule, call.seat, seats=paid, number=len(takers)),)
    if table.readings["after-call"] == "take-up":
        table = table._replace(seats=tuple(map(Seat.take_up, table.seats)))
        events += (Event("all-took-up", "combination-5"),)
    return table._replace(settled=True), events


def _collect(table: Table, call: Event) -> Played:
    givers = _others(table, call.seat)
    for giver in givers:
        table = _give(table, giver, call.seat)
    return table, (Event("received", call.rule, call.seat, seats=givers, number=len(givers)),)


def _blocked(table: Table) -> bool:
    """[ed.] The seats could not show the target, whatever they turned."""
    held = [set(seat.hand + seat.pile) for seat in table.seats if not seat.out]
    target = _target(table)
    if table.readings["order"] == "in-sequence":
        return not _has_run(held, target)

    def suppliers(numbers: Iterable[Card]) -> int:
        return sum(not cards.isdisjoint(numbers) for cards in held)

    # Hall's theorem: each number gets a seat of its own unless some k of them share fewer than k.
    sizes = range(1, len(target) + 1)
    return any(suppliers(some) < k for k in sizes for some in combinations(target, k))
