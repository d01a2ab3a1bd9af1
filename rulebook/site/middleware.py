"""What is answered before a request reaches a view."""

import gzip
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse

from rulebook.site.static_files import static_files
from rulebook.views.errors import LONGEST_HOST, too_large

Handler = Callable[[HttpRequest], HttpResponse]

MOST_DISCARDED = 2**28  # Bytes.
STATIC = re.compile(r"/static/(?:[0-9a-f]{12}/)?(.+)")
TYPES = {  # Windows keeps its own list, which may be wrong.
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
}


def serve_static(get_response: Handler) -> Handler:
    files = static_files(settings.INSTALLED_APPS)
    content = _content if settings.DEBUG else cache(_content)

    def middleware(request: HttpRequest) -> HttpResponse:
        asked = STATIC.fullmatch(request.path)
        if not (asked and (file := files.get(asked[1])) and request.method in ("GET", "HEAD")):
            return get_response(request)
        zipped = "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "") and file.suffix != ".woff2"
        # A page from before an upgrade still gets its files, but not to keep.
        lasting = request.path.startswith(settings.STATIC_URL) and not settings.DEBUG
        body = content(file, zipped)
        headers = {
            "Content-Type": TYPES.get(file.suffix, "application/octet-stream"),
            "Content-Length": len(body),
            "Cache-Control": "public, max-age=31536000, immutable" if lasting else "no-cache",
            "Vary": "Accept-Encoding",
            "Access-Control-Allow-Origin": "*",  # For an embed in a sandboxed frame.
        }
        return HttpResponse(
            body, headers=headers | ({"Content-Encoding": "gzip"} if zipped else {})
        )

    return middleware


def _content(file: Path, zipped: bool) -> bytes:
    return gzip.compress(file.read_bytes(), mtime=0) if zipped else file.read_bytes()


def limit_size(get_response: Handler) -> Handler:
    """Django's own limit leaves out files, and host names."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if len(request.META.get("HTTP_HOST", "")) > LONGEST_HOST:
            raise DisallowedHost("The host name is too long.")
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length.isdecimal() or int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return get_response(request)
        # A browser shows no answer until it has sent everything.
        while int(length) <= MOST_DISCARDED and request.read(2**16):
            pass
        return too_large(request)

    return middleware
