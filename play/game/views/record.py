"""A closed game's record, to download."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from play.storage.opening import CannotReplay, move_lines, open_game, whole_record
from play.web.visitor import find_saved, for_visitor
from rulebook.engine.record import moves_toml
from rulebook.views.common import toml_response
from rulebook.views.errors import problem


@require_safe
@for_visitor
def record(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    saved = find_saved(owner, pk)
    name = f"{saved.game}-{saved.updated:%Y-%m-%d}-{saved.pk.hex[:6]}"
    try:
        if not open_game(saved).sitting.closed:
            return still_open(request)
        return toml_response(whole_record(saved).to_toml(), name)
    except CannotReplay:
        # It can never be played on, so nothing in it is secret: hand it over just as stored.
        return toml_response(moves_toml(move_lines(saved)) + saved.start, name)


def still_open(request: HttpRequest) -> HttpResponse:
    message = (
        "This game is still going, and its record would show the face-down cards. Finish it first."
    )
    return problem(request, 404, "Not yet", message)
