"""Each person's own copy of a finished game, which outlives the table but not its names."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from play.game.display.cast import without_friends
from play.game.display.result import result_of
from play.models import Guest, SavedGame, SharedTable
from play.storage.formats import OPTIONS
from play.storage.opening import CannotReplay, open_game, options_of, start_of
from play.storage.saving import save_copy
from play.together import clock
from play.together.party import Party


def hand_out(party: Party, newly: bool) -> None:
    """Made again if a call that lost the last race comes in after the end."""
    assert party.opened
    for guest in (guest for guest in party.guests if guest.seat):
        give_copy(party, guest)
        if newly and guest.seat in party.opened.sitting.table.winners:
            guest.wins += 1


def give_copy(party: Party, guest: Guest) -> None:
    assert party.opened
    saved, options, sitting, _ = party.opened
    others = len(sitting.table.seats) - 1
    own = replace(options, people=(guest.seat,), company=len(options.people) - 1, bots=others)
    copy = save_copy(saved, guest.owner, own, result_of(sitting, own), guest.kept)
    party.table.games.add(copy)
    guest.kept = copy.pk


@receiver(pre_delete, sender=SharedTable)
def clear_away(instance: SharedTable, **signal: Any) -> None:
    """A game that was left in play is handed out as it stands. Then every copy loses its names."""
    if saved := instance.saved:
        with suppress(CannotReplay):
            if not saved.closed:
                saved.closed = "finish"
                hand_out(Party(instance, list(instance.guests.all()), clock.now()), newly=False)
        SavedGame.objects.filter(pk=saved.pk).delete()
    for copy in instance.games.all():
        _forget_names(copy)


def _forget_names(saved: SavedGame) -> None:
    """From each place that holds them, even if another is damaged."""
    saved.start = re.sub(r"(?m)^names = .*\n", "", saved.start)
    saved.result = ""
    with suppress(CannotReplay):
        options = options_of(saved)
        options = replace(options, names=without_friends(options))
        saved.options = OPTIONS.dump_json(options).decode()
        saved.start = replace(start_of(saved), names=options.names).to_toml()
        saved.result = result_of(open_game(saved).sitting, options)
    saved.save(update_fields=["start", "options", "result"])
