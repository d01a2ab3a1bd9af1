"""Each person's own copy of a finished game, which outlives the table but not its names."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from play.bots.names import BOT_NAMES
from play.game.display.cast import EMBLEMS
from play.game.display.result import result_of
from play.models import SavedGame, SharedTable
from play.storage.formats import OPTIONS
from play.storage.opening import CannotReplay, open_game, start_of
from play.storage.saving import save_copy
from play.together.party import Party


def hand_out(party: Party, newly: bool) -> None:
    """Made again if a call that lost the last race comes in after the end."""
    assert party.opened
    saved, options, sitting, _ = party.opened
    others = len(sitting.table.seats) - 1
    for guest in (guest for guest in party.guests if guest.seat):
        own = replace(options, people=(guest.seat,), company=len(options.people) - 1, bots=others)
        copy = save_copy(saved, guest.owner, own, result_of(sitting, own), guest.kept)
        party.table.games.add(copy)
        guest.kept = copy.pk
        if newly and guest.seat in sitting.table.winners:
            guest.wins += 1


@receiver(pre_delete, sender=SharedTable)
def forget_names(instance: SharedTable, **signal: Any) -> None:
    for saved in instance.games.all():
        with suppress(CannotReplay):
            options, start = open_game(saved).options, start_of(saved)
            names = (*EMBLEMS[: options.company + 1], *BOT_NAMES)[: len(options.names)]
            options = replace(options, names=names)
            SavedGame.objects.filter(pk=saved.pk).update(
                start=replace(start, names=names).to_toml(),
                options=OPTIONS.dump_json(options).decode(),
                result=result_of(open_game(saved).sitting, options),
            )
    if instance.saved_id:
        SavedGame.objects.filter(pk=instance.saved_id).delete()
