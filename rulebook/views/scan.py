"""A picture of an original sheet."""

import os

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from rulebook.views.common import find_sheet
from rulebook.views.visit import in_the_edition, is_a_visit


@in_the_edition
@require_safe
@cache_control(no_cache=True)  # The address stays when the picture changes, so a browser asks.
def scan(request: HttpRequest, game: str, number: int, size: str) -> HttpResponseBase:
    pictures = find_sheet(game).scans.pictures
    folder = pictures[number - 1].folder if 1 <= number <= len(pictures) else None
    if not folder or not os.path.exists(path := folder / f"{size}.jpg"):
        raise Http404("We have no such scan.")
    if is_a_visit(request):
        return HttpResponse(path.read_bytes(), "image/jpeg")
    request.META.pop("HTTP_ACCEPT_ENCODING", None)  # Compressing a JPEG gains nothing.
    tag, name = f'"{folder.name}"', f"{game}-{number}-{size}.jpg"
    sent = get_conditional_response(request, tag) or FileResponse(path.open("rb"), filename=name)
    sent["ETag"] = tag
    return sent
