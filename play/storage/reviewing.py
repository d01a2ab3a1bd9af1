"""Reading a closed game a step at a time."""

from play.models import SavedGame
from play.solo.highlights import Moment, moments_in
from play.storage.formats import LEAF_MOVES, MOMENTS, TABLE
from play.storage.opening import calls_of, replaying, whole_record
from rulebook.engine.reader import read_move
from rulebook.engine.record import Record, play_moves
from rulebook.engine.steps import Step


def step_of(saved: SavedGame, start: Record, number: int) -> Step:
    """One step of the game, played from the nearest leaf."""
    game = start.game
    table, events = game.start(start.start)
    step = Step(table, table, events)
    if number == 0:
        return step
    page, line = divmod(number - 1, LEAF_MOVES)
    leaves = {leaf.number: leaf for leaf in saved.leaves.filter(number__in=[page - 1, page])}
    if page:
        table = TABLE.validate_json(leaves[page - 1].table)
    lines = (leaves[page].moves if page in leaves else saved.tail).splitlines()
    first = page * LEAF_MOVES + 1
    with replaying(saved):
        moves = [read_move(game, text, n) for n, text in enumerate(lines[: line + 1], first)]
        for move, (after, events) in zip(moves, play_moves(game, table, moves, first), strict=True):
            step, table = Step(table, after, events, move=move), after
    return step


def moments_of(saved: SavedGame) -> list[Moment]:
    """Found on the first visit to a review, then kept."""
    if saved.moments:
        return MOMENTS.validate_json(saved.moments)
    found = moments_in(whole_record(saved), calls_of(saved))
    SavedGame.objects.filter(pk=saved.pk).update(moments=MOMENTS.dump_json(found).decode())
    return found
