"""Snap, from E. I. Horsman's sheet of 1882. [ed.] marks a ruling of ours."""

from collections.abc import Mapping
from typing import Any, ClassVar, NamedTuple

from rulebook.engine.game import GOOD, IGNORED, SHARED_EVENTS, SHARED_REFUSALS, WRONG, Game
from rulebook.engine.moves import Event, Events, Move, Part, Played
from rulebook.engine.shifts import HEAP, Shifter, Shifts, Spot
from rulebook.engine.table import CENTRE, Card, Cards, Seats, State, Table

# The sheet describes no pack, so all three are ours [ed.].
# Each picture, and its twin: a kind of its own, that looks nearly the same.
TWINS = {
    "anchor": "ropeless-anchor",
    "bell": "cracked-bell",
    "candle": "unlit-candle",
    "clock": "midnight-clock",
    "fish": "spotted-fish",
    "hat": "feathered-hat",
    "key": "square-key",
    "kite": "tailless-kite",
    "teapot": "lidless-teapot",
    "umbrella": "torn-umbrella",
}
PICTURES = tuple(TWINS)
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COURT = {"j": "jack", "q": "queen", "k": "king"}
_RANKS = {"a": "ace", **{str(n): word for n, word in enumerate(_NUMBERS, 2)}, **_COURT}
_SUITS = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
WHIST = {r + s: (_RANKS[r], f"{_RANKS[r]} of {_SUITS[s]}") for r in _RANKS for s in _SUITS}

# Each is whole sets of four, so a smaller pack is its beginning.
PACKS: dict[str, Cards] = {
    "pictures": tuple(card for card in PICTURES for _ in range(4)),
    "twins": tuple(card for pair in TWINS.items() for card in pair for _ in range(4)),
    "whist": tuple(WHIST),
}


class SnapState(NamedTuple):
    silenced: Seats = ()  # snap-8
    tried: Cards = ()  # snap-11
    void: bool = False  # After a dead heat, until the next card.


def state_of(table: Table) -> SnapState:
    parts: Any = table.state
    return SnapState(*parts)


def _noting(table: Table, **changes: Any) -> Table:
    return table._replace(state=state_of(table)._replace(**changes))


class Snap(Game):
    slug = "snap"
    rule_count = 11
    kinds = PICTURES
    packs = PACKS
    spoken = WHIST
    fewest_seats = 2
    largest_pack = 40
    has_centre = True
    card_worth = 1
    calls = ("snap", "snap-centre")
    chief_call = "snap"
    ties = ("tie",)
    readings: ClassVar[Mapping[str, tuple[str, str]]] = {
        "callers": ("owners", "anyone"),
        "lead": ("winner", "next"),
        "centre-prize": ("pile", "card"),
        "comeback": ("yes", "no"),
        "last-two": ("play-on", "one-pass"),
        "centre-unbeaten": ("nobody", "last-player"),
        "shuffle": ("barren-pass", "never"),
    }
    house_rules: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "prize": ("both", "rival"),
        "mistake": ("centre", "card"),
        "dead-heat": ("never", "void", "centre"),
    }
    conclusions = frozenset(
        {"won", "blocked", "one-pass", "all-in-centre", "centre-unbeaten", "last-player-wins"}
    )
    event_kinds = {
        **SHARED_EVENTS,
        **dict.fromkeys(("not-owner", "no-like", "nothing-showing", "pile-to-centre"), ()),
        **dict.fromkeys(("snap-centre", "out", "back-in", "last-two", "alone", "won"), ()),
        **dict.fromkeys(("centre-empty", "no-like-centre"), ("wrong-centre",)),
        **dict.fromkeys(("silenced", "out-for-good", "call-from-silenced"), ("silence",)),
        "like-centre": (),
        **dict.fromkeys(("card-to-neighbour", "nobody-to-pay"), ("mistake",)),
        **dict.fromkeys(("tied", "tie-void", "tie-to-centre", "call-void"), ("dead-heat",)),
        "took-rival": ("prize", "three-alike", "next-leads"),
        "set-aside": ("left-over",),
        "turned": ("centre-leads", "play-on"),
        "took-up": ("take-up",),
        "shuffled": ("shuffling",),
        "snap": ("stays-good", "anyone-calls"),
        "call-from-out": ("no-comeback",),
        "too-late": ("too-late",),
        "took-piles": ("three-alike", "next-leads"),
        "took-centre": ("whole-heap",),
        "took-matching": ("several-piles",),
        "card-to-centre": ("no-pile",),
        "drawn": ("which-drawn",),
        "blocked": ("blocked",),
        "one-pass": ("one-pass",),
        "all-in-centre": ("all-in-centre",),
        "centre-unbeaten": ("nobody-wins",),
        "last-player-wins": ("last-player",),
        **dict.fromkeys(("begins", "first", "landed", "under", "sees-centre", "calls-centre"), ()),
        **dict.fromkeys(("failed", "on-top"), ()),
        "alike": ("stays-good",),
        "calls-snap": ("anyone-calls",),
        "lifted": ("three-alike",),
        "turn-stays": ("next-leads",),
        "centre-under": ("whole-heap",),
        "matching-under": ("several-piles",),
        "drawn-out": ("which-drawn",),
    }
    parts: ClassVar[Mapping[str, tuple[Part, ...]]] = {
        "turned": (Part("begins", "3a"), Part("turned", to="pile")),
        "snap": (Part("alike", "5a"), Part("calls-snap", speaks=True)),
        "took-piles": (
            *(Part("first", "6a"), Part("lifted", "6b", "lifted"), Part("landed", "6c", "pile")),
            *(Part("under", "6d", "hand"), Part("turn-stays")),
        ),
        "snap-centre": (Part("sees-centre", "9a"), Part("calls-centre", speaks=True)),
        "took-centre": (Part("centre-under", to="hand"),),
        "took-matching": (Part("matching-under", to="hand"),),
        "drawn": (
            Part("failed", "11e"),
            Part("drawn-out", "11f", "lifted"),
            Part("on-top", to="pile"),
        ),
        "centre-unbeaten": (Part("failed", "11e"), Part("centre-unbeaten")),
        "last-player-wins": (Part("failed", "11e"), Part("last-player-wins")),
    }
    refusal_kinds = {
        **SHARED_REFUSALS,
        **dict.fromkeys(("hand-not-empty", "pass-not-barren"), ("shuffling",)),
        "not-in-turn": ("out-of-turn",),
        **dict.fromkeys(("no-shuffling", "no-ties"), ()),
        "not-a-tie": ("dead-heat",),
        "lone-shuffle": ("lone-shuffle",),
    }
    goal_kinds = ("win-all", "win-all-and-centre", "match-centre")
    advice_kinds = (
        *("watch-your-card", "watch-every-pair", "watch-centre", "nobody-to-match"),
        *("no-centre", "keep-quiet", "quiet-for-good", "needs-cards", "wait-for-card"),
    )
    endings = ("won", "centre", "blocked", "one-pass")
    seating_rule = "snap-1"
    dealing_rule = "snap-2"
    turning_rule = "snap-4"
    taking_up_rule = "snap-10"
    winning_rule = "snap-7"
    shared_clauses: ClassVar[Mapping[str, str]] = {"seated": "1a", "deals": "2b 2c", "dealt": "2b"}

    def parts_of(self, table: Table, event: Event) -> Events:
        parts = super().parts_of(table, event)
        if parts[0].kind != "first":
            return parts
        calls = (self.judge(table, n, "snap") for n in table.leftwards(event.seat)[1:])
        rivals = tuple(c.seat for c in calls if c.verdict is GOOD and {*c.seats} == {*event.seats})
        others = tuple(n for n in event.seats if n != event.seat)
        return parts[0]._replace(seats=rivals), *(part._replace(seats=others) for part in parts[1:])

    def refusal(self, table: Table, move: Move) -> Event | None:
        why = super().refusal(table, move)
        return why or (self._tie_refusal(table, move) if move.verb == "tie" else None)

    def pending(self, table: Table) -> State:
        return state_of(table).silenced, state_of(table).void

    def may_tie(self, table: Table) -> bool:
        return table.readings.get("dead-heat", "never") != "never"

    def tie(self, table: Table, call: Move, rival: int) -> Move | None:
        move = Move(call.seat, "tie", rivals=(rival,))
        return move if call.verb == "snap" and not self.refusal(table, move) else None

    def deceives(self, table: Table, seat: int) -> bool:
        faces, own = table.faces[1:], table.seat(seat).showing
        pairs = (pair for pair in TWINS.items() if pair[0] in faces and pair[1] in faces)
        return any(own in pair or table.readings["callers"] == "anyone" for pair in pairs)

    def pack(self, size: int) -> Cards:
        return self.kinds[: size // 4] * 4

    def goal(self, table: Table) -> Event:
        if table.centre and len(table.playing) == 1:
            return Event("match-centre", "snap-11", table.playing[0])
        return Event("win-all-and-centre" if table.centre else "win-all", "snap-7")

    def judge(self, table: Table, seat: int, call: str) -> Event:
        at_centre = call == "snap-centre"
        rule = "snap-9" if at_centre else "snap-5"
        if not _may_call(table, seat, at_centre):
            out = Event("call-from-out", rule, seat, verdict=IGNORED)
            return out.ruled("no-comeback", at_centre)
        if seat in state_of(table).silenced:
            return Event("call-from-silenced", "snap-8", seat, verdict=IGNORED).ruled("silence")
        if state_of(table).void:
            return Event("call-void", "snap-6", seat, verdict=IGNORED).ruled("dead-heat")
        judged = _judge_centre(table, seat) if at_centre else _judge_snap(table, seat)
        if judged.verdict is WRONG and table.settled:
            return Event("too-late", "snap-6", seat, verdict=IGNORED).ruled("too-late")
        return judged

    def advice(self, table: Table, seat: int, call: str) -> Event:
        at_centre = call == "snap-centre"
        rule = "snap-9" if at_centre else "snap-5"
        if seat in state_of(table).silenced:
            kind = "quiet-for-good" if table.seat(seat).out else "keep-quiet"
            return Event(kind, "snap-8", seat, verdict=IGNORED).ruled("silence")
        if not _may_call(table, seat, at_centre):
            return Event("needs-cards", rule, seat, verdict=IGNORED).ruled("no-comeback", at_centre)
        if state_of(table).void:
            return Event("wait-for-card", "snap-6", seat, verdict=IGNORED).ruled("dead-heat")
        if at_centre and not table.centre:
            return Event("no-centre", rule, seat, verdict=WRONG)
        if at_centre:
            return Event("watch-centre", rule, seat, table.centre[-1:])
        if len(table.playing) == 1:
            return Event("nobody-to-match", "snap-11", seat, verdict=WRONG)
        if table.readings["callers"] == "anyone":
            return Event("watch-every-pair", rule, seat).ruled("anyone-calls")
        return Event("watch-your-card", rule, seat)

    def opens_race(self, before: Table, after: Table) -> bool:
        return len(after.centre) > len(before.centre)  # snap-8 has put a new card on top.

    def _call(self, table: Table, move: Move) -> Played:
        if move.verb != "tie":
            return super()._call(table, move)
        call = self.judge(table, move.seat, "snap")
        tied = Event("tied", "snap-6", move.seat, call.cards, move.seats, verdict=GOOD)
        if table.readings["dead-heat"] == "void":
            table = _noting(table, void=True)
            events: Events = (Event("tie-void", "snap-6").ruled("dead-heat"),)
        else:
            table, events = self._paid(table, *_pool(table, call))
        return table, (tied.ruled("dead-heat"), *events)

    def _pay(self, table: Table, call: Event) -> Played:
        paid = _take(table, call) if call.verdict is GOOD else _forfeit(table, call.seat)
        return self._paid(table, *paid)

    def _paid(self, table: Table, paid: Table, events: Events) -> Played:
        if paid.seats != table.seats:
            paid = _noting(paid, tried=()).clear_idle()
        paid, stock = self._take_stock(table, paid)
        return paid, events + stock

    def _tie_refusal(self, table: Table, move: Move) -> Event | None:
        if not self.may_tie(table):
            return Event("no-ties", "snap-6", move.seat)
        rivals = [n for n in table.leftwards(move.seat)[1:] if move.rivals == (n,)]
        calls = [self.judge(table, seat, "snap") for seat in (move.seat, *rivals)]
        good = rivals and all(call.verdict is GOOD for call in calls)
        if good and kind_of(calls[0].cards[0]) == kind_of(calls[1].cards[0]):
            return None
        return self._shared("not-a-tie", "snap-6", move.seat)

    def _shuffle_ban(self, table: Table, seat: int) -> str | None:
        if table.readings["shuffle"] == "never":
            return "no-shuffling"
        return "lone-shuffle" if len(table.playing) == 1 else None

    def _turn(self, table: Table, number: int, verb: str) -> Played:
        playing, spent, last = len(table.playing), _pass_spent(table), table.last
        drawn: Events = ()
        if playing == 1 and spent:
            table, drawn = _draw_from_centre(table, number)
            if table.ending:
                return table, drawn
        elif playing == 2 and spent and table.readings["last-two"] == "one-pass":
            return _most_cards_win(table, "one-pass", "snap-10")
        rule, clauses = _turning_rule(table, number)
        seat, (*took_up, turned) = self._turn_card(table, number, rule, clauses)
        if took_up and playing <= 2:  # Only then does the sheet speak of it.
            alone = "11h" if state_of(table).tried else "11b 11c"
            took_up = [took_up[0].lit("10b" if playing == 2 else alone)]
        # Only the card that begins a second pass leans on our reading of snap-10.
        just_spent = spent and table.seat(last.seat).idle == table.seat(last.seat).held
        turned = turned.ruled("play-on", playing == 2 and just_spent)
        turned = turned.ruled("centre-leads", rule == "snap-9")
        # [ed.] A new card lifts the silence, except from a seat that is out.
        silenced = tuple(n for n in state_of(table).silenced if table.seat(n).out)
        table = _noting(table.after_turn(number, seat), silenced=silenced, void=False)
        return table, (*drawn, *took_up, turned)

    def _take_stock(self, before: Table | None, table: Table) -> Played:
        playing = table.playing
        were = before.playing if before else playing
        events = tuple(Event("out", "snap-7", n).lit("7a") for n in were if n not in playing)
        events += tuple(Event("back-in", "snap-9", n).lit("9a") for n in playing if n not in were)
        if not playing:
            lost = Event("all-in-centre", "snap-11").ruled("all-in-centre")
            return table._replace(ending="centre"), (*events, lost)
        if len(playing) == 1 and not table.centre:
            won = Event("won", "snap-7", playing[0]).lit("7b")
            won = won.lit("10d", len(were) == 2 < len(table.seats))
            won = won.lit("11j", before and before.centre and len(were) == 1)
            return table._replace(ending="won", winners=playing), (*events, won)
        if len(playing) > 1 and _blocked(table):
            table, ended = _most_cards_win(table, "blocked", "snap-7")
            return table, events + ended
        if len(playing) == 1 and (before is None or playing != were):
            events += (Event("alone", "snap-11", playing[0]).lit("11a"),)
        elif len(playing) == 2 and len(were) > 2:
            events += (Event("last-two", "snap-10", seats=playing).lit("10a"),)
        return table, events


def _turning_rule(table: Table, seat: int) -> tuple[str, str]:
    """Why it is this seat that turns: the rule, and its clauses."""
    last, playing = table.last, len(table.playing)
    if playing == 1:
        return "snap-11", "11h" if state_of(table).tried else "11b 11d"
    if last.seat == seat and table.readings["lead"] == "winner":
        if last.verb == "snap":
            return "snap-6", "6e"
        if last.verb == "snap-centre" and not last.in_turn:
            return "snap-9", ""
    if last.seat or any(table.faces):
        return "snap-4", "4a 10c" if playing == 2 < len(table.seats) else "4a 4b"
    return "snap-3", "3a 3b 3c"


def kind_of(card: Card) -> str:
    """What a card is like: a whist card's rank, or else its picture."""
    return WHIST[card][0] if card in WHIST else card


def _may_call(table: Table, seat: int, at_centre: bool) -> bool:
    return not table.seat(seat).out or (at_centre and table.readings["comeback"] == "yes")


def _showing(table: Table, like: Card, first: int) -> Seats:
    faces = ((n, table.seat(n).showing) for n in table.leftwards(first))
    return tuple(n for n, face in faces if face and kind_of(face) == kind_of(like))


def _judge_snap(table: Table, caller: int) -> Event:
    faces = [seat.showing for seat in table.seats]
    own, kinds = faces[caller - 1], [kind_of(face) for face in faces if face]
    for face in faces[caller - 1 :] + faces[: caller - 1]:
        if face and kinds.count(kind_of(face)) > 1:
            matching = _showing(table, face, caller)
            if face == own or table.readings["callers"] == "anyone":
                good = Event("snap", "snap-5", caller, (face,), matching, verdict=GOOD)
                last = table.last
                stale = last.seat and not (last.verb == "turn" and last.seat in matching)
                good = good.lit(f"5a {_who_calls(table, caller, matching)} 5d")
                return good.ruled("anyone-calls", face != own).ruled("stays-good", stale)
            return _mistake("not-owner", caller, (face,), matching)
    if table.centre and kind_of(table.centre[-1]) in kinds:
        return _mistake("like-centre", caller, table.centre[-1:])
    if own:
        return _mistake("no-like", caller, (own,), (caller,))
    return _mistake("nothing-showing", caller)


def _who_calls(table: Table, caller: int, matching: Seats) -> str:
    """snap-5: "he", "the person who has the corresponding card", or either if we cannot tell."""
    if caller not in matching:
        return ""
    if table.last.verb == "turn" and table.last.seat in matching:
        return "5b" if caller == table.last.seat else "5c"
    return "5b 5c"


def _mistake(kind: str, caller: int, cards: Cards = (), seats: Seats = ()) -> Event:
    return Event(
        kind, "snap-8", caller, cards, seats, verdict=WRONG, clauses=("snap-8a", "snap-8b")
    )


def _judge_centre(table: Table, caller: int) -> Event:
    if not table.centre:
        return Event("centre-empty", "snap-8", caller, verdict=WRONG).ruled("wrong-centre")
    top = table.centre[-1]
    if matching := _showing(table, top, caller):
        good = Event("snap-centre", "snap-9", caller, (top,), (CENTRE, *matching), verdict=GOOD)
        return good.lit("9a 9b")
    wrong = Event("no-like-centre", "snap-8", caller, (top,), (CENTRE,), verdict=WRONG)
    return wrong.ruled("wrong-centre")


def _take(table: Table, call: Event) -> Played:
    """snap-6 and snap-9: everything that matched goes under the caller's hand."""
    cards = Shifter(table)
    turn = call.seat if table.readings["lead"] == "winner" else table.turn
    if CENTRE in call.seats:
        events = _take_centre(cards, call.seat, call.seats[1:])
    else:
        events = (_take_piles(cards, call.seat, call.seats).ruled("next-leads", turn != call.seat),)
    return cards.table._replace(turn=turn, settled=True), events


def _gather(cards: Shifter, seats: Seats, target: Spot) -> Shifts:
    return sum((cards.move(Spot(n, "pile"), target) for n in seats), ())


def _take_piles(cards: Shifter, caller: int, matching: Seats) -> Event:
    hand, own = Spot(caller, "hand"), Spot(caller, "pile")
    others, owner = tuple(n for n in matching if n != caller), caller in matching
    if owner and cards.table.readings.get("prize") == "rival":
        took = Event("took-rival", "snap-6", caller, seats=others).ruled("prize")
        shifts = _gather(cards, others, hand)
    else:
        took = Event("took-piles", "snap-6", caller, seats=matching)
        took = took.lit("6a 6b 6c 6d" if owner else "6a 6b 6d")
        shifts = sum((cards.move(Spot(n, "pile"), Spot(n, "lifted")) for n in others), ())
        shifts += sum((cards.move(Spot(n, "lifted"), own if owner else hand) for n in others), ())
        shifts += cards.move(own, hand) if owner else ()
    won = sum(shift.count for shift in shifts if shift.target == hand)
    return took._replace(number=won, shifts=shifts).ruled("three-alike", len(matching) > 2)


def _take_centre(cards: Shifter, caller: int, matching: Seats) -> Events:
    hand, table = Spot(caller, "hand"), cards.table
    stay = len(table.centre) - 1 if table.readings["centre-prize"] == "card" else 0
    heap = Event("took-centre", "snap-9", caller).moving(cards.move(HEAP, hand, at=stay))
    piles = Event("took-matching", "snap-9", caller, seats=matching)
    return (
        heap.lit("9c").ruled("whole-heap", heap.number > 1),
        piles.moving(_gather(cards, matching, hand)).lit("9d").ruled("several-piles", matching[1:]),
    )


def _pool(table: Table, call: Event) -> Played:
    """A house rule: after a dead heat, everything that matched goes on top of the centre."""
    cards = Shifter(table)
    pooled = Event("tie-to-centre", "snap-6").moving(_gather(cards, call.seats, HEAP))
    return cards.table._replace(settled=True), (pooled.ruled("dead-heat"),)


def _pay_neighbour(cards: Shifter, caller: int) -> Event:
    """A house rule: one card, to the first seat leftwards that has any [ed.]."""
    for taker in cards.table.leftwards(caller)[1:]:
        if not cards.table.seat(taker).out:
            paid = Event("card-to-neighbour", "snap-8", caller, seats=(taker,))
            return paid.moving(cards.give(caller, taker))
    return Event("nobody-to-pay", "snap-8", caller)


def _forfeit(table: Table, caller: int) -> Played:
    """snap-8. The card from the hand and the silence are [ed.]: blind shouting must not pay."""
    seat, cards = table.seat(caller), Shifter(table)
    events: Events = ()
    if not seat.out and table.readings.get("mistake") == "card":
        events = (_pay_neighbour(cards, caller).ruled("mistake"),)
    elif seat.pile:
        lost = Event("pile-to-centre", "snap-8", caller, seat.pile[-1:]).lit("8c")
        events = (lost.moving(cards.move(Spot(caller, "pile"), HEAP)),)
    elif seat.hand:
        lost = Event("card-to-centre", "snap-8", caller, seat.hand[:1]).ruled("no-pile")
        events = (lost.moving(cards.move(Spot(caller, "hand"), HEAP, 1)),)
    table = _noting(cards.table, silenced=(*state_of(table).silenced, caller))
    silence = Event("out-for-good" if table.seat(caller).out else "silenced", "snap-8", caller)
    return table, (*events, silence.ruled("silence"))


def _pass_spent(table: Table) -> bool:
    return all(seat.idle >= seat.held for seat in table.seats)


def _draw_from_centre(table: Table, player: int) -> Played:
    """snap-11: the top kind has been tried, so another is drawn out, or the game ends."""
    centre, kinds = table.centre, [kind_of(card) for card in table.centre]
    tried = (*state_of(table).tried, kinds[-1])
    for at in reversed(range(len(centre))):
        if kinds[at] not in tried:
            cards, above = Shifter(table), Spot(CENTRE, "lifted")
            shifts = cards.move(HEAP, above, 1, at) + cards.move(above, HEAP)
            table = _noting(cards.table, tried=tried)
            drawn = Event("drawn", "snap-11", player, (centre[at],), shifts=shifts).lit(
                "11e 11f 11g"
            )
            return table.clear_idle(), (drawn.ruled("which-drawn", len({*kinds} - {*tried}) > 1),)
    if table.readings["centre-unbeaten"] == "last-player":
        ended = Event("last-player-wins", "snap-11", player).lit("11e 11i").ruled("last-player")
        return table._replace(ending="centre", winners=(player,)), (ended,)
    ended = Event("centre-unbeaten", "snap-11", player).lit("11e 11i").ruled("nobody-wins")
    return table._replace(ending="centre"), (ended,)


def _blocked(table: Table) -> bool:
    """[ed.] No kind is in two places where it could show, so no call can ever be good."""
    seen = {*map(kind_of, table.centre[-1:])}
    for seat in table.seats:
        if not seen.isdisjoint(kinds := {*map(kind_of, seat.hand + seat.pile)}):
            return False
        seen.update(kinds)
    return True


def _most_cards_win(table: Table, ending: str, rule: str) -> Played:
    most = max(seat.held for seat in table.seats)
    winners = table.holding(most)
    ended = Event(ending, rule, seats=winners, number=most).ruled(ending)
    return table._replace(ending=ending, winners=winners), (ended,)
