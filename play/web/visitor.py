"""Who is asking. Games belong to a cookie."""

import re
import secrets
from functools import wraps
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from play.models import SavedGame
from play.storage.saving import Visitor
from play.web.failures import explaining_failures
from play.web.memory import YEAR
from rulebook.views.common import View

COOKIE = "visitor"


def for_visitor(view: View) -> View:
    """Gives the view its `owner`, renews the cookie, and explains a failure of storage."""
    explained = explaining_failures(view)

    @wraps(view)
    def framed(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        token = request.COOKIES.get(COOKIE, "")
        if not re.fullmatch("[0-9a-f]{32}", token):
            # Two taps on a first Start must make one visitor, though neither has the cookie yet.
            seed = once_of(request) or secrets.token_hex(16)
            token = salted_hmac("visitor", seed, algorithm="sha256").hexdigest()[:32]
        response = explained(request, owner_of(token), **kwargs)
        response.set_cookie(
            COOKIE, token, max_age=YEAR, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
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
    """The address is hashed with the secret key and the date, so days cannot be linked."""
    address = request.META.get("REMOTE_ADDR", "")
    if settings.RULEBOOK_HTTPS:  # The proxy adds the last entry; a visitor could forge the others.
        address = request.headers.get("X-Forwarded-For", address).rpartition(",")[2].strip()
    hashed = salted_hmac(f"address {timezone.now().date()}", address, algorithm="sha256")
    return Visitor(owner, hashed.hexdigest())


def find_saved(owner: str, pk: UUID) -> SavedGame:
    saved = next(iter(SavedGame.objects.filter(pk=pk)), None)
    if not saved or saved.owner != owner or saved.expired:
        raise Http404(
            "This browser has no such saved game. It may have been deleted, or have been "
            "started in another browser: a game can be opened only where it began."
        )
    return saved
