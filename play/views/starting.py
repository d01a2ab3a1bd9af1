"""Starting a game: from a deal, or from a table that is already laid."""

from dataclasses import replace
from random import Random
from uuid import UUID

from django.http import Http404, QueryDict

from play.bots.levels import LEVELS
from play.bots.race import shuffle_and_deal
from play.display.cast import names_for
from play.display.result import result_of
from play.models import SavedGame
from play.solo.options import Options
from play.solo.sitting import sit_down
from play.storage.opening import open_game, whole_record
from play.storage.saving import Visitor, save_new
from play.views.visitor import find_saved
from rulebook.content.edition import Edition
from rulebook.engine.record import Record
from rulebook.views.common import find, whole_number


def laid_table(owner: str, edition: Edition, given: QueryDict) -> Record | None:
    """For "Play on from here": a demo or a closed game, as far as the step named."""
    if "demo" in given:
        record = find(edition.demos, given.get("demo", ""), "demo").record
    elif "review" in given:
        try:
            saved = find_saved(owner, UUID(given.get("review", "")))
        except ValueError:
            raise Http404("That is not the number of a saved game.") from None
        if not saved.closed or saved.game != edition.slug:
            raise Http404("There is no such finished game to play on from.")
        open_game(saved)  # It says so, if the game cannot replay.
        record = whole_record(saved)
    else:
        return None
    step = whole_number(given.get("step", "")) or 0
    return Record(record.game, record.start, record.moves[:step])


def begin(visitor: Visitor, edition: Edition, options: Options, laid: Record | None) -> SavedGame:
    if laid:
        options = replace(options, readings=dict(laid.start.readings), dealt=False, shared=False)
    else:
        dice = Random(options.seed)
        start = shuffle_and_deal(
            edition.game, options.bots + 1, options.cards, options.readings, dice
        )
        laid = Record(edition.game, start)
    record = replace(laid, names=names_for(len(laid.start.seats)))
    change = sit_down(record, LEVELS[options.level], options.seed)
    return save_new(visitor, record, options, change, result_of(change.sitting))
