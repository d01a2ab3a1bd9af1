"""What the games share: dealing, turning, taking up, shuffling and passing the turn."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import chain
from typing import ClassVar, NamedTuple

from rulebook.engine.moves import Event, Events, Move, Part, Played, Refused, Verdict
from rulebook.engine.shifts import PACK, Shift, Shifter, Spot, taking_up
from rulebook.engine.table import Card, Cards, Last, Seat, State, Table

GOOD, WRONG, IGNORED = Verdict.GOOD, Verdict.WRONG, Verdict.IGNORED

Kinds = Mapping[str, tuple[str, ...]]
SHARED_EVENTS: Kinds = dict.fromkeys(
    ("seated", "deals", "dealt", "set-aside", "turned", "took-up", "shuffled"), ()
)
SHARED_REFUSALS: Kinds = dict.fromkeys(
    (
        *("game-over", "no-such-seat", "no-such-verb", "has-no-cards", "not-in-turn"),
        *("nothing-to-deal", "not-dealer", "still-dealing"),
        *("hand-not-empty", "pass-not-barren", "not-the-pile"),
    ),
    (),
)


class Bet(NamedTuple):
    """What an announcement stands to win or lose."""

    verb: str
    needs: Cards  # The cards that would win it.
    shed: int
    gain: int
    prize: int  # What a win counts for. Going out with fewer cards is as good as giving them all.


@lru_cache(maxsize=8192)  # Most of a simulation's events are these few.
def _turned(rule: str, clauses: str, seat: int, card: Card, turn: int) -> Event:
    shift = Shift(Spot(seat, "hand"), Spot(seat, "pile"), 1, card)
    return Event("turned", rule, seat, (card,), (turn,), routine=True, shifts=(shift,)).lit(clauses)


class Game(ABC):
    slug: ClassVar[str]
    rule_count: ClassVar[int]
    kinds: ClassVar[Cards]
    fewest_seats: ClassVar[int]
    largest_pack: ClassVar[int]
    has_centre: ClassVar[bool] = False
    card_worth: ClassVar[int] = 0  # 1 if cards are to be won, and -1 if they are to be got rid of.
    calls: ClassVar[tuple[str, ...]]
    chief_call: ClassVar[str] = ""  # A newcomer is asked about it, and a hasty bot blurts it out.
    ties: ClassVar[tuple[str, ...]] = ()  # The verbs that two seats say together.
    turns: ClassVar[tuple[str, ...]] = ("turn",)  # The verbs that turn a card.
    readings: ClassVar[Mapping[str, tuple[str, str]]] = {}  # The default, then the other value.
    # Where other books differ. The first value is the sheet's, and a table holds only the others.
    house_rules: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    packs: ClassVar[Mapping[str, Cards]] = {}  # If there is a choice: by faces, the usual first.
    spoken: ClassVar[Mapping[Card, tuple[str, str]]] = {}  # A kind and a name, if not as spelt.
    to_spot: ClassVar[frozenset[str]] = frozenset()  # Events that players must see for themselves.
    conclusions: ClassVar[frozenset[str]]  # Events that say why the game was won, or stopped.

    # Every kind of event, with the rulings that it can name. `manage.py check` holds the content
    # to these. A kind that this class makes names all the rulings that are declared for it.
    event_kinds: ClassVar[Kinds]
    refusal_kinds: ClassVar[Kinds] = SHARED_REFUSALS
    parts: ClassVar[Mapping[str, tuple[Part, ...]]] = {}  # For an event that does several things.
    goal_kinds: ClassVar[tuple[str, ...]]
    advice_kinds: ClassVar[tuple[str, ...]]
    endings: ClassVar[tuple[str, ...]]

    # The rules that the shared events rest on.
    seating_rule: ClassVar[str]
    dealing_rule: ClassVar[str]
    turning_rule: ClassVar[str]
    taking_up_rule: ClassVar[str]
    winning_rule: ClassVar[str]
    shared_clauses: ClassVar[Mapping[str, str]] = {}  # And the clauses, by kind.

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(f"{self.slug}-{n}" for n in range(1, self.rule_count + 1))

    @property
    def verbs(self) -> tuple[str, ...]:
        return (*self.turns, *self.calls, "shuffle", "deal", *self.ties)

    @property
    def defaults(self) -> dict[str, str]:
        return {name: values[0] for name, values in self.readings.items()}

    @property
    def switches(self) -> dict[str, tuple[str, ...]]:
        """Readings and house rules: records, addresses and forms name both in the same way."""
        return {**self.readings, **self.house_rules}

    @cached_property
    def cards(self) -> Cards:
        """Every card that may stand in a record."""
        return tuple(dict.fromkeys(chain(self.kinds, *self.packs.values())))

    def choosing(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """What a table holds, given these values: every reading, and any house rule in force."""
        usual = {(name, values[0]) for name, values in self.house_rules.items()}
        return self.defaults | {
            name: way for name, way in chosen.items() if (name, way) not in usual
        }

    def pack_of(self, size: int, faces: str = "") -> Cards:
        """A deal number depends on the order of the usual pack, so that comes from `pack`."""
        usual = not faces or faces == next(iter(self.packs))
        return self.pack(size) if usual else self.packs[faces][: size - size % 4]

    def deal(self, shuffled: Cards, players: int, readings: Mapping[str, str]) -> Table:
        """A card each in turn from a shuffled pack. Any that will not go round are set aside."""
        dealt = len(shuffled) - len(shuffled) % players
        seats = tuple(Seat(shuffled[first:dealt:players]) for first in range(players))
        return Table(seats, readings, pack=shuffled[dealt:])

    def start(self, table: Table) -> Played:
        """Sit down at a table, which may be in the middle of a game or even at its end."""
        seated = self._routine("seated", self.seating_rule, 0, len(table.seats))
        if table.dealing:
            return table, (seated,)
        table, events = self._begin(table)
        return table, (seated, *events)

    def play(self, table: Table, move: Move) -> Played:
        """Make one move, or raise `Refused`."""
        if why := self.refusal(table, move):
            raise Refused(why)
        last = Last(move.seat, move.verb, in_turn=move.seat == table.turn)
        if move.verb in self.turns:
            table, events = self._turn(table, move.seat, move.verb)
            table = table._replace(last=last)
        elif move.verb in self.calls + self.ties:
            table, events = self._call(table, move)
            if events[0].verdict is GOOD and not move.rivals:
                table = table._replace(last=last)
        elif move.verb == "shuffle":
            table, events = self._shuffle(table, move)
        else:
            return self._deal(table, move.seat)
        return self._rest(table, events)

    def refusal(self, table: Table, move: Move) -> Event | None:
        """Why the move is not allowed, if it is not."""
        seat, verb = move.seat, move.verb
        if not 1 <= seat <= len(table.seats):
            return Event("no-such-seat", self.seating_rule, number=len(table.seats))
        if table.ending:
            return Event("game-over", self.winning_rule, seat)
        if verb == "deal":
            if not table.dealing:
                return Event("nothing-to-deal", self.dealing_rule, seat)
            return None if seat == len(table.seats) else Event("not-dealer", self.dealing_rule)
        if table.dealing:
            return Event("still-dealing", self.dealing_rule, seat)
        if verb in self.calls + self.ties:
            return None
        if table.seat(seat).out:
            return Event("has-no-cards", self.turning_rule, seat)
        if verb == "turn" and seat == table.turn:
            return None
        if verb in self.turns:
            return self._turn_refusal(table, move)
        if verb == "shuffle":
            return self._shuffle_refusal(table, move)
        return Event("no-such-verb", self.turning_rule, seat)

    def parts_of(self, table: Table, event: Event) -> Events:
        """What an event does at this table, thing by thing. A log tells only the whole."""
        parts, left, found = self.parts.get(event.kind, ()), event.clauses, []
        for part in parts:
            own = [c for c in left if c.rpartition("-")[2] in part.clauses.split()]
            clauses = left if part is parts[-1] else tuple(own)
            left = tuple(clause for clause in left if clause not in clauses)
            rulings = tuple(r for r in event.rulings if r in self.event_kinds[part.kind])
            shifts = tuple(shift for shift in event.shifts if shift.target.part == part.to)
            if clauses or rulings or shifts:
                done = event._replace(kind=part.kind, clauses=clauses, shifts=shifts)
                verdict = event.verdict if part.speaks else None
                found.append(done._replace(rulings=rulings, verdict=verdict))
        return tuple(found) or (event,)

    def may_shuffle(self, table: Table, seat: int) -> bool:
        own = table.seat(seat)
        return not own.hand and not self.refusal(table, Move(seat, "shuffle", own.pile))

    def good_calls(self, table: Table, seat: int) -> list[str]:
        return [c for c in self.calls if self.judge(table, seat, c).verdict is GOOD]

    def call_to_make(self, table: Table, seat: int) -> Event | None:
        """The verdict on the first good call that this seat could make, if there is one."""
        verdicts = (self.judge(table, seat, call) for call in self.calls)
        return next((judged for judged in verdicts if judged.verdict is GOOD), None)

    def opens_race(self, before: Table, after: Table) -> bool:
        """Whether a call has brought a new card into view, so that everyone may call afresh."""
        return False

    def pending(self, table: Table) -> State:
        """What earlier moves have left to bear on a call, which the cards alone do not show."""
        return ()

    def place_of(self, table: Table, seat: int) -> int | None:
        """Where a seat has come, in a game that is played on for places."""
        return None

    def may_tie(self, table: Table) -> bool:
        return False

    def tie(self, table: Table, call: Move, rival: int) -> Move | None:
        """The move, if the rules allow one, for this call made by two seats in the same instant."""
        return None

    def deceives(self, table: Table, seat: int) -> bool:
        """Whether cards that only look alike would tempt this seat to call."""
        return False

    def bet(self, table: Table, seat: int) -> Bet | None:
        """The stakes of announcing, where the seat may."""
        return None

    @abstractmethod
    def pack(self, size: int) -> Cards:
        """Our pack of this size, a multiple of four."""

    @abstractmethod
    def goal(self, table: Table) -> Event:
        """What the players are now trying to do."""

    @abstractmethod
    def judge(self, table: Table, seat: int, call: str) -> Event:
        """The verdict on a call, with its reason. It looks at no face-down card."""

    @abstractmethod
    def advice(self, table: Table, seat: int, call: str) -> Event:
        """When this call would be good. It has a verdict only if no cards could make it so now."""

    @abstractmethod
    def _pay(self, table: Table, call: Event) -> Played:
        """Move the cards that a good or a wrong call is worth."""

    @abstractmethod
    def _turn(self, table: Table, number: int, verb: str) -> Played: ...

    def _turn_refusal(self, table: Table, move: Move) -> Event | None:
        """Why a card may not be turned, other than by a plain `turn` in turn."""
        early = self._shared("not-in-turn", self.turning_rule, move.seat)
        return early._replace(seats=(table.turn,))

    @abstractmethod
    def _shuffle_ban(self, table: Table, seat: int) -> str | None:
        """This game's own reason, if any, why the seat may not shuffle."""

    @abstractmethod
    def _take_stock(self, before: Table | None, table: Table) -> Played:
        """See who is out and whether the game is over. Needed only when cards change owner."""

    def _shared(self, kind: str, rule: str, seat: int, number: int = 0) -> Event:
        rulings = self.event_kinds.get(kind) or self.refusal_kinds.get(kind, ())
        event = Event(kind, rule, seat, number=number, rulings=rulings)
        return event.lit(self.shared_clauses.get(kind, ""))

    def _routine(self, kind: str, rule: str, seat: int, number: int = 0) -> Event:
        return self._shared(kind, rule, seat, number)._replace(routine=True)

    def _call(self, table: Table, move: Move) -> Played:
        call = self.judge(table, move.seat, move.verb)
        if call.verdict is IGNORED:
            return table, (call,)
        table, paid = self._pay(table, call)
        return table, (call, *paid)

    def _dealt(self, table: Table) -> Events:
        return (self._routine("dealt", self.dealing_rule, 0, table.seats[0].held),)

    def _begin(self, table: Table) -> Played:
        fresh = not any(table.faces) and len({seat.held for seat in table.seats}) == 1
        events = self._dealt(table) if fresh else ()
        if table.pack:
            events += (self._routine("set-aside", self.dealing_rule, 0, len(table.pack)),)
        table, stock = self._take_stock(None, table)
        return self._rest(table, events + stock)

    def _deal(self, table: Table, dealer: int) -> Played:
        cards = Shifter(table)
        shifts = sum((cards.move(PACK, Spot(n, "hand"), 1) for n in table.leftwards(1)), ())
        deals = self._routine("deals", self.dealing_rule, dealer)._replace(shifts=shifts)
        table, events = (cards.table, ()) if cards.table.dealing else self._begin(cards.table)
        return table, (deals, *events)

    def _shuffle_refusal(self, table: Table, move: Move) -> Event | None:
        own = table.seat(move.seat)
        if move.seat != table.turn:
            return Event("not-in-turn", self.taking_up_rule, move.seat, seats=(table.turn,))
        if ban := self._shuffle_ban(table, move.seat):
            reason = ban
        elif own.hand:
            reason = "hand-not-empty"
        elif own.idle < len(own.pile):
            reason = "pass-not-barren"
        elif sorted(move.cards) != sorted(own.pile):
            reason = "not-the-pile"
        else:
            return None
        return self._shared(reason, self.taking_up_rule, move.seat)

    def _shuffle(self, table: Table, move: Move) -> Played:
        seat = Seat(move.cards, (), table.seat(move.seat).idle, taken_up=True)
        shuffled = self._shared("shuffled", self.taking_up_rule, move.seat, len(move.cards))
        shifts = taking_up(move.seat, table.seat(move.seat).pile)
        return table.with_seat(move.seat, seat), (shuffled._replace(shifts=shifts),)

    def _turn_card(
        self, table: Table, number: int, rule: str, clauses: str = ""
    ) -> tuple[Seat, Events]:
        seat = table.seat(number)
        events: Events = ()
        if not seat.hand:
            took_up = self._shared("took-up", self.taking_up_rule, number, len(seat.pile))
            events = (took_up._replace(shifts=taking_up(number, seat.pile)),)
            seat = seat.take_up()
        return seat.turn_card(), (*events, _turned(rule, clauses, number, seat.hand[0], table.turn))

    def _rest(self, table: Table, events: Events) -> Played:
        """Let the turn come to rest on a seat that can use it."""
        while table.playing and not table.ending and table.seat(table.turn).out:
            table = table._replace(turn=table.left_of(table.turn))
        return table, events
