from django.http import Http404, HttpRequest, HttpResponse


def tei(request: HttpRequest, game: str) -> HttpResponse:
    raise Http404


def rules_text(request: HttpRequest, game: str) -> HttpResponse:
    raise Http404


def ris(request: HttpRequest, game: str) -> HttpResponse:
    raise Http404


def bibtex(request: HttpRequest, game: str) -> HttpResponse:
    raise Http404
