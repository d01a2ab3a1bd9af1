"""Who is asking. Games, seats and boards belong to a cookie, which holds a random token."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import Error as DatabaseError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_http_methods

from play.models import SavedGame, SchoolClass
from play.storage.clearing import COOKIE_LIFE
from play.storage.quotas import counted_today
from play.storage.saving import Visitor
from play.web.failures import explaining_failures
from rulebook.views.common import View

COOKIE = "visitor"
RENEWED = "renewed"  # A cookie that holds the day, so that the other is renewed once in it.
NEW_TOKEN = "rulebook.new_token"  # In request.META, until the answer takes it to the browser.
SAFE = ("GET", "HEAD")
EVERY_GAME = SavedGame.objects.all()


def keep_visitors(get_response: Callable[[HttpRequest], HttpResponse]) -> View:
    """Middleware. Any page renews a token, and any page with a form gives one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        token, today = _token_in(request), str(timezone.now().date())
        if not _is_ours(request):
            response.cookies.clear()
            return response
        # So a Start has its token before it is pressed, and two taps are one visitor's.
        if not token and settings.CSRF_COOKIE_NAME in response.cookies:
            new_token(request)
        if NEW_TOKEN in request.META:
            _set(request, response, {COOKIE: request.META[NEW_TOKEN], RENEWED: today})
        elif token and request.method in SAFE and request.COOKIES.get(RENEWED) != today:
            # If this fails the next page tries, since a cookie must not outlast what it opens.
            with suppress(DatabaseError):
                renew(owner_of(token))
                _set(request, response, {COOKIE: token, RENEWED: today})
        return response

    return middleware


def renew(owner: str) -> None:
    """Its cookie is about to get another year, and so must whatever that opens."""
    for rows in (SavedGame.objects.filter(owner=owner), SchoolClass.taught_by(owner)):
        if rows.exists():  # Reading takes no lock.
            rows.update(renewed=timezone.now())


def _is_ours(request: HttpRequest) -> bool:
    """Another site's form comes with no cookies, so whatever we set would replace the real ones."""
    return (
        request.method in SAFE
        or getattr(request, "csrf_processing_done", False)
        or request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    )


def _token_in(request: HttpRequest) -> str:
    token = request.COOKIES.get(COOKIE, "")
    return token if re.fullmatch("[0-9a-f]{32}", token) else ""


def _set(request: HttpRequest, response: HttpResponse, cookies: dict[str, str]) -> None:
    secure = request.is_secure()
    for name, value in cookies.items():
        response.set_cookie(name, value, COOKIE_LIFE, secure=secure, httponly=True, samesite="Lax")
    patch_cache_control(response, private=True)


def new_token(request: HttpRequest) -> str:
    """With this answer, the browser becomes a new visitor."""
    return str(request.META.setdefault(NEW_TOKEN, secrets.token_hex(16)))


def for_visitor(view: View) -> View:
    """Gives the view its `owner`, and explains a failure of storage."""
    explained = explaining_failures(view)

    @require_http_methods([*SAFE, "POST"])
    @wraps(view)
    def framed(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        response = explained(request, owner_of(_token_in(request) or new_token(request)), **kwargs)
        response.setdefault("Cache-Control", "no-store")
        return response

    return framed


def once_of(request: HttpRequest) -> str:
    """The random token that a form for starting a game was drawn with."""
    once = request.POST.get("once", "")
    return once if re.fullmatch("[0-9a-f]{32}", once) else ""


def owner_of(token: str) -> str:
    """Only a hash is stored, so a copy of the database opens nobody's games."""
    return sha256(token.encode()).hexdigest()


def visitor_at(request: HttpRequest, owner: str) -> Visitor:
    address = request.META.get("REMOTE_ADDR", "")
    if settings.RULEBOOK_HTTPS:  # The proxy adds the last entry; a visitor could forge the others.
        address = request.headers.get("X-Forwarded-For", address).rpartition(",")[2].strip()
    return Visitor(owner, counted_today(address))


def find_saved(owner: str, pk: UUID, among: QuerySet[SavedGame] = EVERY_GAME) -> SavedGame:
    with suppress(SavedGame.DoesNotExist):
        if (saved := among.get(id=pk)).owner == owner:
            return saved
    raise Http404(
        "This browser has no such saved game. It may have been deleted, or have been "
        "started in another browser: a game can be opened only where it began."
    )
