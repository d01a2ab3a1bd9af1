from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from rulebook.site.database import Trouble, examine


def suspect(trouble: Trouble) -> None:
    """A request has met what a glance might miss, so /healthz looks for it until it is gone."""
    if cache.get("trouble") is not Trouble.CORRUPT:
        cache.set("trouble", trouble)


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    if trouble := examine(suspected=cache.get("trouble")):
        return HttpResponse(f"{trouble}\n", content_type="text/plain", status=503)
    cache.delete("trouble")
    return HttpResponse("ok\n", content_type="text/plain")
