"""What the views share."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from hashlib import sha256
from typing import Any, TypeVar

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from rulebook import __version__
from rulebook.content import library
from rulebook.content.edition import Edition

LARGEST_KEPT = 100_000  # Bytes. Some pages quote their host name, which a visitor can pad.
T = TypeVar("T")
View = Callable[..., HttpResponse]


def site(request: HttpRequest) -> dict[str, Any]:
    """The context of every page."""
    return {"editions": library().editions.values(), "version": __version__}


def find(things: Mapping[str, T], key: str, what: str) -> T:
    if key not in things:
        raise Http404(f"We have no {what} called “{key[:60]}”.")
    return things[key]


def find_edition(game: str) -> Edition:
    return find(library().editions, game, "game")


def from_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else None


def toml_response(text: str | bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}.toml"'}
    return HttpResponse(text, content_type="application/toml; charset=utf-8", headers=headers)


def rendered_once(view: View) -> View:
    """For a page that is drawn from the content alone: keep it, already compressed."""
    compressed = gzip_page(view)

    @require_safe
    @wraps(view)
    def cached(request: HttpRequest, **kwargs: str) -> HttpResponse:
        zipped = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        asked = (request.scheme, request.get_host(), request.path, request.META.get("QUERY_STRING"))
        key = sha256(ascii((asked, from_htmx(request), zipped)).encode()).hexdigest()
        response: HttpResponse | None = cache.get(key)
        if response is None:
            response = compressed(request, **kwargs)
            if len(response.content) <= LARGEST_KEPT:
                cache.set(key, response)
        return response

    cached.uncached = view  # type: ignore[attr-defined]  # For the check on links.
    return cached
