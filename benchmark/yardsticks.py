"""The least that Django can do behind the site's middleware, and a poll that counts its writes."""

from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path

from play.models import SavedGame
from play.together.views import poll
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


def watched_poll(request: HttpRequest, code: str) -> HttpResponse:
    writes = []

    def watch(execute: Any, sql: str, *rest: Any) -> Any:
        writes.append(not sql.startswith("SELECT"))
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        response = poll(request, code)
    response["Writes"] = sum(writes)
    return response


urlpatterns = [
    path("bare/", bare),
    path("minimal/<uuid:pk>/", minimal_post),
    path("watched/table/<str:code>/poll/", watched_poll),
    *urls.urlpatterns,
]
