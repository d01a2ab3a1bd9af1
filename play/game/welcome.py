"""What the home page offers someone who has been here before."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from django.db import Error as DatabaseError
from django.http import HttpRequest

from play.game.display.commentary import seconds
from play.game.ladder import Ladder, ladder_of, quickest_call
from play.models import SavedGame
from play.web.memory import Learnt, learnt
from play.web.visitor import COOKIE, owner_of
from rulebook.content.edition import Edition
from rulebook.content.library import library


class Welcome(NamedTuple):
    edition: Edition  # The game that they played last, or have come furthest with.
    in_play: SavedGame | None
    ladder: Ladder
    learnt: Learnt
    quickest: str


def context(request: HttpRequest) -> dict[str, Any]:
    """For every page, but worked out only by one that asks."""
    return {"welcome": partial(welcome_for, request)}


def welcome_for(request: HttpRequest) -> Welcome | None:
    last, best = None, quickest_call(request)
    if token := request.COOKIES.get(COOKIE):
        with suppress(DatabaseError):  # /play/ will say what is wrong.
            games = SavedGame.objects.filter(owner=owner_of(token), uploaded=False)
            games = games.exclude(pupil__left=True)  # On a school's tablet, an earlier pupil's.
            last = games.only("game", "closed", "uploaded").order_by("-updated").first()
            best = quickest_call(request, owner_of(token))
    in_play, quickest = last if last and not last.closed else None, seconds(best) if best else ""
    welcomes = [
        Welcome(each, in_play, ladder_of(request, each.slug), learnt(request, each), quickest)
        for each in library().editions.values()
    ]

    def progress(welcome: Welcome) -> tuple[int, ...]:
        played = bool(last and last.game == welcome.edition.slug)
        return played, len(welcome.ladder.beaten), welcome.learnt.stars, welcome.learnt.puzzles_done

    furthest = max(welcomes, key=progress)
    return furthest if best or any(progress(furthest)) else None
