"""The least that Django can do behind the site's middleware."""

from uuid import UUID

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from play.models import SavedGame
from rulebook.site import urls

FORM = engines["django"].from_string("<form method='post'>{% csrf_token %}{{ rows }}</form>")


def bare(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok")


def minimal_post(request: HttpRequest, pk: UUID) -> HttpResponse:
    rows = SavedGame.objects.filter(pk=pk).update(size=F("size") + 1)
    if rows != 1:
        raise RuntimeError("The yardstick updated no row.")
    return HttpResponse(FORM.render({"rows": rows}, request))


def minimal_address(game: str) -> str:
    """The minimal POST that updates this saved game's row, and leaves its play alone."""
    return game.replace("/play/", "/minimal/")


urlpatterns = [path("bare/", bare), path("minimal/<uuid:pk>/", minimal_post), *urls.urlpatterns]
