"""A record as the fields of a web address. Reading one keeps all that is sound."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from html.entities import html5
from urllib.parse import urlencode

from rulebook.engine.game import Game
from rulebook.engine.moves import Move
from rulebook.engine.reader import read_cards, read_move
from rulebook.engine.record import MOST_CARDS, Record
from rulebook.engine.table import MOST_SEATS, Cards, Seat, Table
from rulebook.text.names import LONGEST_NAME, shortened, tidy_name
from rulebook.text.toml_text import BadRecord

Fields = list[tuple[str, str]]
Given = Mapping[str, Sequence[str]]
# The start of a field's name that HTML would read as a sign after "&", such as "cent".
_ENTITY = re.compile("|".join(name for name in html5 if not name.endswith(";")))


def fields_of(record: Record) -> Fields:
    """Whatever has its usual value is left out. No name is last, to pick up a stray bracket."""
    game, start = record.game, record.start
    seats = (
        "/".join(map(",".join, (s.hand, s.pile) if s.pile else (s.hand,))) for s in start.seats
    )
    rest = {
        "centre": ",".join(start.centre),
        "pack": ",".join(start.pack),
        "turn": "" if start.turn == 1 else str(start.turn),
        **{n: value for n, value in start.readings.items() if value != game.switches[n][0]},
        "moves": ",".join(map(str, record.moves)),
    }
    return [
        *(("name", name) for name in record.names),
        *(("seat", seat) for seat in seats),
        *((key, value) for key, value in rest.items() if value),
    ]


def query_of(fields: Fields) -> str:
    """With "&centre" spelt "&%63entre", which means the same, and is never taken for a sign."""
    first, *rest = urlencode(fields, safe=",/").split("&")
    return "&".join([first, *(f"%{ord(f[0]):X}{f[1:]}" if _ENTITY.match(f) else f for f in rest)])


def read_address(usual: Record, given: Given) -> tuple[Record, list[str]]:
    """The record, and what was wrong with the address.

    It has `usual`'s readings, and its seats too if the address has none.
    """
    game, reader = usual.game, _Reader(usual.game, given)
    seats = reader.seats() or usual.start.seats
    centre, pack = (reader.cards(key, reader.one(key)) for key in ("centre", "pack"))
    if centre and not game.has_centre:
        reader.problems.append("centre: this game has no centre.")
        centre = ()
    table = Table(seats, usual.start.readings, reader.turn(len(seats)), centre=centre, pack=pack)
    if len(table.cards) > MOST_CARDS:  # The usual seats had not been counted.
        reader.problems.append(f"There are too many cards: the limit is {MOST_CARDS}.")
        table = table._replace(centre=(), pack=())
    return Record(game, table, reader.moves(), names=reader.names(len(seats))), reader.problems


class _Reader:
    def __init__(self, game: Game, given: Given) -> None:
        self.game, self.given, self.room = game, given, MOST_CARDS
        self.problems: list[str] = []

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except BadRecord as error:
            self.problems.append(str(error))

    def one(self, key: str) -> str:
        spelt = self.given.get(key) or self.given.get(key.replace("centre", "center")) or [""]
        return spelt[-1].strip()

    def cards(self, key: str, text: str) -> Cards:
        written = text.replace(",", " ").split()
        if len(written) > self.room:
            self.problems.append(f"{key}: there are too many cards. The limit is {MOST_CARDS}.")
        known: Cards = ()
        for card in written[: self.room]:
            with self.noting():
                known += read_cards(self.game, key, [card])
        self.room -= len(known)
        return known

    def seats(self) -> tuple[Seat, ...]:
        written, fewest = self.given.get("seat", ()), self.game.fewest_seats
        if written and not fewest <= len(written) <= MOST_SEATS:
            self.problems.append(f"seat: this game has from {fewest} to {MOST_SEATS} seats.")
        seats = []
        for number, text in enumerate(written[:MOST_SEATS], 1):
            hand, _, pile = text.partition("/")
            seats.append(
                Seat(self.cards(f"seat {number}", hand), self.cards(f"seat {number}", pile))
            )
        return (*seats, *[Seat(())] * (fewest - len(seats))) if seats else ()

    def turn(self, seats: int) -> int:
        turn = self.one("turn") or "1"
        if turn in map(str, range(1, seats + 1)):
            return int(turn)
        self.problems.append(f"turn: it must be a seat, from 1 to {seats}.")
        return 1

    def moves(self) -> tuple[Move, ...]:
        """As far as the first that cannot be read, since the rest depend on it."""
        written = [text for text in self.one("moves").split(",") if text.strip()]
        moves = []
        with self.noting():
            for number, text in enumerate(written, 1):
                moves.append(read_move(self.game, text, number))
        return tuple(moves)

    def names(self, seats: int) -> tuple[str, ...]:
        typed = [tidy_name(name) for name in self.given.get("name", ())]
        names = [shortened(name).strip() for name in typed[:seats]]
        if names != typed:
            limit = f"of up to {LONGEST_NAME} characters"
            self.problems.append(f"name: give each seat one name, {limit}.")
        names += [""] * (seats - len(names))
        usual = [f"Seat {n}" for n in range(1, seats + 1)]
        names = [name or plain for name, plain in zip(names, usual, strict=True)]
        return () if names == usual else tuple(names)
