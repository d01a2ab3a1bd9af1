"""Telling when a game goes round for ever."""

from collections.abc import Hashable

from rulebook.engine.game import Game
from rulebook.engine.moves import Move
from rulebook.engine.table import Table

LOOK_AHEAD = 1000  # Turns. It bounds the work in one request.


def layout(table: Table) -> Hashable:
    """All that decides what turning cards will bring. Past a whole pass, idle counts are alike."""
    seats = [(s.hand, s.pile, min(s.idle, s.held), s.taken_up) for s in table.seats]
    return (*seats, table.turn, table.centre, table.tried, table.early, table.settled, table.void)


def goes_round(game: Game, table: Table) -> bool:
    """Whether the cards come back to the same places with no good call or shuffle on the way."""
    seen = set()
    seats = table.leftwards(1)
    for _ in range(LOOK_AHEAD):
        if table.ending or game.may_shuffle(table, table.turn):
            return False
        if any(game.good_calls(table, seat) for seat in seats):
            return False
        if (now := layout(table)) in seen:
            return True
        seen.add(now)
        table, _ = game.play(table, Move(table.turn, "turn"))
    return False
