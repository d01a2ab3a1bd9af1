"""What each of the workbench's buttons does. A deed is words, such as "put 2 pile"."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from play.bots.names import BOT_NAMES
from play.bots.race import shuffle_and_deal
from play.game.laid import Laid
from rulebook.engine.game import Game
from rulebook.engine.reader import read_move
from rulebook.engine.record import MOST_CARDS, MOST_MOVES, Record
from rulebook.engine.table import MOST_SEATS, Card, Cards, Seat, Table
from rulebook.text.toml_text import BadRecord

_NO_SUCH = "That cannot be done at this table."


class BadDeed(Exception):
    """The message is for the visitor."""


def do(bench: Laid, deed: str, card: Card, pack_size: int) -> Laid:
    """`card` is the one picked to put down."""
    match deed.split():
        case ["step", number] if number.isascii() and number.isdigit():
            return replace(bench, asked=int(number[:9]))
        case ["move", *words]:
            return Laid(_moved(bench, " ".join(words)))
        case words:
            return Laid(_laid(bench, words, card, pack_size))


def _moved(bench: Laid, text: str) -> Record:
    record, table = bench.so_far, bench.step.table
    if len(record.moves) >= MOST_MOVES:
        raise BadDeed(f"A record holds at most {MOST_MOVES:,} moves.")
    try:
        move = read_move(record.game, text, len(record.moves) + 1)
    except BadRecord as error:
        raise BadDeed(str(error)) from None
    if move.verb == "shuffle" and move.seat in table.leftwards(1):
        pile = table.seat(move.seat).pile
        move = move._replace(cards=tuple(Random().sample(pile, len(pile))))
    return replace(record, moves=(*record.moves, move))


def _laid(bench: Laid, words: list[str], card: Card, pack_size: int) -> Record:
    """Laying cards starts afresh, from the table on view."""
    game, shown, names = bench.record.game, bench.step.table, list(bench.record.names)
    seats = [Seat(seat.hand, seat.pile) for seat in shown.seats]
    turn = shown.turn if bench.number else bench.record.start.turn
    table = Table(tuple(seats), shown.readings, turn, centre=shown.centre, pack=shown.pack)
    numbers = {str(number): number for number in table.leftwards(1)}
    match words:
        case ["deal"]:
            table = shuffle_and_deal(game, len(seats), pack_size, table.readings, Random())
        case ["clear"]:
            table = Table((Seat(()),) * len(seats), table.readings)
        case ["seat"] if len(seats) < MOST_SEATS:
            table = table._replace(seats=(*seats, Seat(())), pack=())
            if names:
                names.append(next(name for name in BOT_NAMES if name not in names))
        case ["unseat", seat] if seat in numbers and len(seats) > game.fewest_seats:
            at = numbers[seat] - 1
            del seats[at], names[at : at + 1]
            table = table._replace(
                seats=tuple(seats), turn=min(turn - (turn > at + 1), len(seats)), pack=()
            )
        case ["turn", seat] if seat in numbers:
            table = table._replace(turn=numbers[seat])
        case ["put", *place]:
            if len(table.cards) >= MOST_CARDS:
                raise BadDeed(f"A table holds at most {MOST_CARDS} cards.")
            table = _change(game, table, place, lambda cards: (*cards, card))
        case ["take", *place, index]:
            table = _change(game, table, place, lambda cards: _without(cards, index))
        case _:
            raise BadDeed(_NO_SUCH)
    return Record(game, table, names=tuple(names))


def _change(game: Game, table: Table, place: list[str], change: Callable[[Cards], Cards]) -> Table:
    match place:
        case ["centre"] if game.has_centre:
            return table._replace(centre=change(table.centre))
        case [seat, "hand" | "pile" as part] if seat in map(str, table.leftwards(1)):
            hand, pile = table.seat(int(seat)).hand, table.seat(int(seat)).pile
            changed = Seat(change(hand), pile) if part == "hand" else Seat(hand, change(pile))
            return table.with_seat(int(seat), changed)
    raise BadDeed(_NO_SUCH)


def _without(cards: Cards, index: str) -> Cards:
    return tuple(card for at, card in enumerate(cards) if str(at) != index)
