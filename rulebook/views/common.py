"""What the views share."""

import re
import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse, QueryDict

from rulebook import RELEASED, __version__
from rulebook.content.edition import Edition, Sheet
from rulebook.content.library import library
from rulebook.display.references import EDITION
from rulebook.engine.address import fields_of, query_of
from rulebook.engine.record import Record

T = TypeVar("T")
View = Callable[..., HttpResponse]


def site(request: HttpRequest) -> dict[str, Any]:
    """The context of every page."""
    return {
        "editions": library().editions.values(),
        "added_sheets": library().added,
        "version": __version__,
        "released": RELEASED,
        "this_edition": EDITION,
        "once": lambda: secrets.token_hex(16),
    }


def find(things: Mapping[str, T], key: str, what: str) -> T:
    if key not in things:
        raise Http404(f"We have no {what} called “{key[:60]}”.")
    return things[key]


def find_sheet(game: str) -> Sheet:
    return find(library().sheets, game, "game")


class NotPlayable(Http404):
    def __init__(self, sheet: Sheet) -> None:
        lacks = "It cannot be played here, and has no demos, lessons or puzzles."
        super().__init__(f"“{sheet.name}” is a sheet to read. {lacks}")
        self.sheet = sheet


def find_edition(game: str) -> Edition:
    if (sheet := library().sheets.get(game)) and not sheet.playable:
        raise NotPlayable(sheet)
    return find(library().editions, game, "game")


def from_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def given_in(request: HttpRequest) -> QueryDict:
    return request.POST if request.method == "POST" else request.GET


def whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def download(text: str | bytes, kind: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(text, content_type=f"{kind}; charset=utf-8", headers=headers)


def toml_response(text: str | bytes, name: str) -> HttpResponse:
    return download(text, "application/toml", f"{name}.toml")


def play_url(edition: Edition, **fields: str) -> str:
    """Readings that are ours, and the usual pack, go without saying."""
    usual = {**edition.game.defaults, "cards": str(edition.about.table.cards)}
    chosen = [(name, value) for name, value in fields.items() if value != usual.get(name)]
    return f"/play/?{query_of([('game', edition.slug), *chosen])}"


def workbench_url(record: Record, **more: str) -> str:
    return f"/try/{record.game.slug}/?{query_of([*fields_of(record), *more.items()])}"
