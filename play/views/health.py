from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from play.models import SavedGame


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        SavedGame.objects.exists()
    except DatabaseError:
        return HttpResponse("the database cannot be read\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
