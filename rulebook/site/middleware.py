"""What is answered before a request reaches a view."""

import re
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from whitenoise.middleware import WhiteNoiseMiddleware

from rulebook.views.errors import LONGEST_HOST, too_large

Handler = Callable[[HttpRequest], HttpResponse]

STATIC = re.compile(r"/static/(?:[0-9a-f]{12}/)?(.+)")


def serve_static(get_response: Handler) -> Handler:
    """WhiteNoise, under any release's hash. With nothing collected, Django compresses."""
    files, zipper = WhiteNoiseMiddleware(lambda request: None), GZipMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponse:
        if not (asked := STATIC.fullmatch(request.path)):
            return get_response(request)
        request.path_info = f"{settings.STATIC_URL}{asked[1]}"
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):  # Compressing made it a weak one.
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        response: HttpResponse = files(request) or get_response(request)
        # A page from before an upgrade still gets its files, but not to keep.
        if request.path != request.path_info or settings.DEBUG:
            response["Cache-Control"] = "no-cache"
        if response.status_code == 200 and re.match("text/|image/svg", response["Content-Type"]):
            zipper.process_response(request, response)
        return response

    return middleware


def limit_size(get_response: Handler) -> Handler:
    """Django's own limit leaves out files, and host names."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if len(request.META.get("HTTP_HOST", "")) > LONGEST_HOST:
            raise DisallowedHost("The host name is too long.")
        length = request.META.get("CONTENT_LENGTH") or ""
        if not length.isdecimal() or int(length) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return get_response(request)
        refusal = too_large(request)
        refusal["Content-Length"] = len(refusal.content)  # So it is whole before the upload is.
        return refusal

    return middleware
