"""A picture of an original sheet."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from rulebook.content.scans import LONGEST_SIDE, as_jpeg
from rulebook.views.common import find_edition
from rulebook.views.visit import in_the_edition


@in_the_edition
@require_safe
@cache_control(max_age=3600)
def scan(request: HttpRequest, game: str, number: int, size: str) -> HttpResponse:
    pictures = find_edition(game).scans.pictures
    if not 1 <= number <= len(pictures) or size not in LONGEST_SIDE:
        raise Http404("We have no such scan.")
    return HttpResponse(as_jpeg(pictures[number - 1], size).content, content_type="image/jpeg")
