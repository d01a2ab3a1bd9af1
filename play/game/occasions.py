"""A game may be part of something larger, which the game knows nothing about."""

from typing import Any, NamedTuple

from django.dispatch import Signal

from play.storage.opening import Opened

# Sent with `opened` whenever a game is shown. A receiver that claims it returns an Occasion.
game_shown = Signal()


class Occasion(NamedTuple):
    name: str  # As in "Back to your ...".
    place: Any  # Its get_absolute_url() is the way back.
    template: str  # Included on the game's page, and given the place.


def occasion_of(opened: Opened) -> Occasion | None:
    claims: list[Any] = [claim for _, claim in game_shown.send(Opened, opened=opened)]
    return next(filter(None, claims), None)
