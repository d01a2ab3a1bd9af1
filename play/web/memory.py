"""What a browser remembers from one visit to the next, with no account. It is kept in cookies."""

from django.http import HttpRequest, HttpResponse

PREFIX = "memory-"
YEAR = 365 * 24 * 60 * 60


def recall(request: HttpRequest, name: str) -> str:
    return request.COOKIES.get(PREFIX + name, "")


def remember(request: HttpRequest, response: HttpResponse, name: str, value: str) -> None:
    secure = request.is_secure()
    response.set_cookie(PREFIX + name, value, YEAR, secure=secure, httponly=True, samesite="Lax")


def forget_all(request: HttpRequest, response: HttpResponse) -> None:
    for name in request.COOKIES:
        if name.startswith(PREFIX):
            response.delete_cookie(name, samesite="Lax")
