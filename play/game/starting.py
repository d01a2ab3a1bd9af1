"""Starting a game: from a deal, or from a table that is already laid."""

from dataclasses import replace
from random import Random
from uuid import NAMESPACE_OID, uuid5

from django.db import IntegrityError

from play.bots.levels import EVEN, LEVELS
from play.bots.race import shuffle_and_deal
from play.game.display.cast import names_to_keep
from play.game.display.result import result_of
from play.models import SavedGame
from play.sitting.options import Options
from play.sitting.sitting import sit_down
from play.storage.history import usual_time
from play.storage.saving import Visitor, save_new
from rulebook.content.edition import Edition
from rulebook.content.narration import plain_names
from rulebook.content.ruleset import Ruleset
from rulebook.engine.record import Record


def begin(
    visitor: Visitor, edition: Edition, options: Options, laid: Record | None, once: str = ""
) -> SavedGame:
    """`once` is the same for two sendings of one form, which then start one game."""
    if options.level == EVEN:
        options = replace(options, usual_ms=usual_time(visitor.owner, edition.slug))
    if laid:
        names = names_to_keep(plain_names(laid), options.people[0])
        options = replace(options, names=names, dealt=False, shared=False)
        faces = Ruleset.of_record(edition, laid).faces
        options = replace(options, readings=dict(laid.start.readings), faces=faces)
    else:
        seats, dice = options.bots + len(options.people), Random(options.seed)
        start = shuffle_and_deal(
            edition.game, seats, options.cards, options.readings, dice, options.faces
        )
        laid = Record(edition.game, start)
    record = replace(laid, names=options.names)
    change = sit_down(record, LEVELS[options.level], options.seed, options.people)
    result = result_of(change.sitting, options)
    if once:
        chosen = options.fields(edition.slug), options.people, options.shared and options.seed
        pk = uuid5(NAMESPACE_OID, ascii((visitor.owner, once, chosen)))
        try:
            return save_new(visitor, record, options, change, result, pk=pk)
        except IntegrityError:
            if unplayed := SavedGame.objects.filter(pk=pk, position=0).first():
                return unplayed
    return save_new(visitor, record, options, change, result)
