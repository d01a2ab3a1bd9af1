from time import monotonic

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from rulebook.site.database import examine


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    verdict = cache.get("health")
    if verdict is None:
        began, verdict = monotonic(), examine() or "ok"
        # Anyone may ask, so a large database is not read all the time.
        if (seconds := monotonic() - began) > 0.25:
            cache.set("health", verdict, 20 * seconds)
    status = 200 if verdict == "ok" else 503
    return HttpResponse(f"{verdict}\n", content_type="text/plain", status=status)
