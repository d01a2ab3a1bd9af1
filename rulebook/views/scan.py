"""A picture of an original sheet."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from rulebook.views.common import find_edition
from rulebook.views.visit import in_the_edition


@in_the_edition
@require_safe
@cache_control(no_cache=True)  # The address stays when the picture changes, so a browser asks.
def scan(request: HttpRequest, game: str, number: int, size: str) -> HttpResponse:
    pictures = find_edition(game).scans.pictures
    try:
        folder = dict(enumerate(pictures, 1))[number].folder
        file = (folder / f"{size}.jpg").open("rb")
    except (KeyError, OSError):
        raise Http404("We have no such scan.") from None
    request.META.pop("HTTP_ACCEPT_ENCODING", None)  # Compressing a JPEG gains nothing.
    with file:
        tag = f'"{folder.name}"'
        response = get_conditional_response(request, tag) or HttpResponse(file.read(), "image/jpeg")
    response["ETag"] = tag
    return response
