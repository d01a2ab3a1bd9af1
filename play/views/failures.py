"""Explaining a failure of storage."""

import logging
from functools import wraps
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from play.storage.opening import CannotReplay, whole_record
from rulebook.content.library import edition_of
from rulebook.engine.record import RefusedMove
from rulebook.views.common import View, from_htmx
from rulebook.views.errors import problem

log = logging.getLogger(__name__)


def explaining_failures(view: View) -> View:
    @wraps(view)
    def explained(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except CannotReplay as error:
            return _cannot_replay(request, error)
        except (OperationalError, InterfaceError) as error:
            log.error("The database failed: %s", error)
            message = (
                "The server could not save or open your game: its disk may be full, or its "
                "database out of reach. Your saved games are safe. Try again in a while."
            )
            return problem(request, 503, "Could not save", message)

    return explained


def _cannot_replay(request: HttpRequest, error: CannotReplay) -> HttpResponse:
    if from_htmx(request):
        return HttpResponse(headers={"HX-Refresh": "true"})
    saved, reason = error.saved, str(error)
    if isinstance(error.cause, RefusedMove):
        reason = edition_of(saved.game).tell_refusal(error.cause, whole_record(saved))
    return render(request, "play/cannot_replay.html", {"saved": saved, "reason": reason})
