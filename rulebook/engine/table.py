"""Where the cards lie. A table never changes: a move makes a new one that shares the rest."""

from collections.abc import Mapping
from typing import NamedTuple

Card = str
Cards = tuple[Card, ...]
Seats = tuple[int, ...]

CENTRE = 0  # The centre's number, wherever places are counted along with seats.


class Seat(NamedTuple):
    hand: Cards  # Face down, top first.
    pile: Cards = ()  # Face up, in the order turned.
    idle: int = 0  # Cards turned since the counts were last cleared.
    taken_up: bool = False

    @property
    def held(self) -> int:
        return len(self.hand) + len(self.pile)

    @property
    def out(self) -> bool:
        return not (self.hand or self.pile)

    @property
    def showing(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    def receive(self, cards: Cards) -> "Seat":
        return Seat(self.hand + cards, self.pile, self.idle, self.taken_up)

    def take_up(self) -> "Seat":
        return Seat(self.hand + self.pile, (), self.idle, True) if self.pile else self

    def turn_card(self) -> "Seat":
        return Seat(self.hand[1:], (*self.pile, self.hand[0]), self.idle + 1, self.taken_up)


class Table(NamedTuple):
    seats: tuple[Seat, ...]
    readings: Mapping[str, str]
    turn: int = 1
    centre: Cards = ()  # Bottom first.
    pack: Cards = ()  # Still to be dealt; or set aside, once too few to go round.
    settled: bool = False  # A good call has been made on these cards.
    silenced: Seats = ()  # snap-8
    tried: Cards = ()  # snap-11
    early: int = 0  # combination-14: the seat that has used its coming turn.
    offender: int = 0  # combination-12: the seat that Wearbetter would catch.
    places: tuple[Seats, ...] = ()  # combination-9 to -11: who went out first, second...
    ending: str | None = None
    winners: Seats = ()

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def seats_with(self, number: int, seat: Seat) -> tuple[Seat, ...]:
        return (*self.seats[: number - 1], seat, *self.seats[number:])

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return self._replace(seats=self.seats_with(number, seat))

    def left_of(self, number: int) -> int:
        return number % len(self.seats) + 1

    def leftwards(self, first: int) -> Seats:
        """Every seat, going left and starting with `first`."""
        return (*range(first, len(self.seats) + 1), *range(1, first))

    def clear_idle(self) -> "Table":
        return self._replace(seats=tuple(Seat(s.hand, s.pile, 0, s.taken_up) for s in self.seats))

    def changes_since(self, before: "Table") -> tuple[int, ...]:
        return tuple(now - was for was, now in zip(before.counts, self.counts, strict=True))

    def holding(self, count: int) -> Seats:
        return tuple(n for n, seat in enumerate(self.seats, 1) if seat.held == count)

    @property
    def playing(self) -> Seats:
        """The seats that have cards."""
        return tuple([n for n, seat in enumerate(self.seats, 1) if seat.hand or seat.pile])

    @property
    def dealing(self) -> bool:
        return len(self.pack) >= len(self.seats)

    @property
    def faces(self) -> tuple[Card | None, ...]:
        """What shows at each place: the centre, then every seat."""
        return (self.centre[-1] if self.centre else None, *[s.showing for s in self.seats])

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards are at each place: the centre, then every seat."""
        return (len(self.centre), *[seat.held for seat in self.seats])

    @property
    def cards(self) -> Cards:
        held = (card for seat in self.seats for card in seat.hand + seat.pile)
        return (*held, *self.centre, *self.pack)
