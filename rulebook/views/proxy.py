"""Naming the setting, to the visitor and in the log, when a proxy and the site do not agree."""

import logging
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from rulebook.views.errors import problem

log = logging.getLogger(__name__)


class NeedsScheme(MiddlewareMixin):
    """It must come before the redirect to HTTPS, which would go round for ever."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        told = request.is_secure() or "X-Forwarded-Proto" in request.headers
        exempt = (re.search(path, request.path[1:]) for path in settings.SECURE_REDIRECT_EXEMPT)
        if told or not settings.SECURE_SSL_REDIRECT or any(exempt):
            return None
        return _set_wrongly(
            request,
            400,
            "This site is set for HTTPS (by RULEBOOK_HTTPS, or https:// in RULEBOOK_HOSTS), so it "
            "must be reached through a proxy that sends the header X-Forwarded-Proto.",
        )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    scheme, _, origin = request.headers.get("Origin", "").partition("://")
    host = request.get_host()
    names = (split_domain_port(host)[0], *settings.RULEBOOK_HOSTS)
    same_origin = request.headers.get("Sec-Fetch-Site") == "same-origin"
    if origin and (same_origin or split_domain_port(origin)[0] in names):  # One of our own forms.
        if scheme == "https" and not request.is_secure():
            cause = "This site is behind HTTPS, so it needs the setting RULEBOOK_HTTPS=1."
            return _set_wrongly(request, 403, cause)
        if origin != host:
            cause = "The proxy must pass on the Host header unchanged, as named in RULEBOOK_HOSTS."
            return _set_wrongly(request, 403, cause)
    message = "Nothing was changed. Games need cookies: allow them, reload the page and try again."
    return problem(request, 403, "That page was out of date", message)


def _set_wrongly(request: HttpRequest, status: int, cause: str) -> HttpResponse:
    log.error(cause)
    message = f"Nothing was changed. Tell whoever runs this site: “{cause}”"
    return problem(request, status, "This site is not set up yet", message)
