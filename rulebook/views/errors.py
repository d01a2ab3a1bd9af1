"""Errors that say what went wrong and where to go next."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import render

from rulebook.views.common import NotPlayable, from_htmx

LONGEST_HOST = 260  # A name's limit, and a port.


def problem(
    request: HttpRequest, status: int, title: str, message: str, **more: object
) -> HttpResponse:
    """A whole page; or for htmx, one line, which swap.js shows."""
    if from_htmx(request):
        return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)
    context = {"title": title, "message": message, **more}
    return render(request, "problem.html", context, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotPlayable):
        return problem(request, 404, "Only to read", str(exception), to_read=exception.sheet)
    ours = exception.args and isinstance(exception.args[0], str)
    message = exception.args[0] if ours else "There is no page at this address."
    return problem(request, 404, "Not in the pack", message)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "This site does not know that host name. Its keeper can add it to RULEBOOK_HOSTS."
        host = request.META.get("HTTP_HOST", "")
        if not split_domain_port(host)[0] or len(host) > LONGEST_HOST:
            message = (
                "That host name cannot be used. A name is short, and has only letters, digits, "
                "hyphens and dots: no underscore. Use the computer’s address in numbers instead."
            )
    elif isinstance(exception, TooManyFieldsSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        message = f"An address or a form can have at most {most:,} fields."
    else:
        message = "We could not read what your browser sent. Go back and try again."
    return problem(request, 400, "That did not work", message)


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(request, 500, "Our mistake", "Something went wrong here. Please try again.")
