"""Drawing our own pages with no server: to check them, to search them, and to export them."""

import posixpath
from dataclasses import dataclass
from urllib.parse import parse_qsl, urljoin, urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.test import RequestFactory
from django.urls import resolve

from rulebook.views.common import T

CHECKSUMS = "SHA256SUMS.txt"  # The one file of an export that no view draws.


def in_the_edition(view: T) -> T:
    """This view needs no database, so an export holds whatever it draws."""
    vars(view)["in_the_edition"] = True
    return view


def is_in_the_edition(link: str) -> bool:
    path = urlsplit(link).path
    is_a_file = path.startswith((settings.STATIC_URL, f"/{CHECKSUMS}"))
    return is_a_file or hasattr(resolve(path).func, "in_the_edition")


def file_for(link: str) -> str:
    """An export has no queries, so /demos/a/?step=2 is its file demos/a/step-2.html."""
    _, _, path, query, _ = urlsplit(link)
    if path.endswith("/"):
        path += f"{'-'.join(map('-'.join, parse_qsl(query))) or 'index'}.html"
    return path.replace(settings.STATIC_URL, "/static/").removeprefix("/")


@dataclass(frozen=True)
class Export:
    """What the keeper of an export has told us. Neither address ends in a slash."""

    site: str = ""  # A running copy.
    address: str = ""  # Where the folder will stay.

    def way_to(self, link: str, page: str) -> str:
        """How the file of `page` reaches `link`; or "", if it cannot."""
        if not is_in_the_edition(link):
            return self.site and self.site + link
        folder = posixpath.dirname(f"/{file_for(page)}")
        return posixpath.relpath(f"/{file_for(link)}", folder) + _anchor_of(link)


def _anchor_of(link: str) -> str:
    return "".join(link.partition("#")[1:])


def visit(link: str, export: Export | None = None) -> HttpResponse:
    request = RequestFactory(SERVER_NAME="localhost").get(link)
    vars(request)["export"] = export
    view, args, kwargs = resolve(request.path)
    response: HttpResponse = view(request, *args, **kwargs)
    return response


def is_a_visit(request: HttpRequest) -> bool:
    return hasattr(request, "export")


def export_of(request: HttpRequest) -> Export | None:
    return getattr(request, "export", None)


def address_of(request: HttpRequest, link: str) -> str:
    """The whole address, to cite or to send. An export knows it only if it was told."""
    if not (export := export_of(request)):
        return request.build_absolute_uri(link)
    known = export.address and is_in_the_edition(link)
    return f"{export.address}/{file_for(link)}{_anchor_of(link)}" if known else ""


def way_from_download(request: HttpRequest, link: str) -> str:
    """For a link in a file that may be taken away: whole if possible, else from where it lies."""
    if urlsplit(link).netloc:
        return link
    link, export = urljoin(request.path, link), export_of(request)
    return address_of(request, link) or (export.way_to(link, request.path) if export else "")
