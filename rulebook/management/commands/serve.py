import errno
import socket
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.http.request import split_domain_port

from rulebook.management.backups import drop_old_copies
from rulebook.site import database
from rulebook.site.network import in_link, network_hosts, only_here
from rulebook.site.server import run
from rulebook.site.starting import guard_database

LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # For each address that means every one.


class Command(BaseCommand):
    help = "Bring the database up to date, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a local network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = _listen(host, port)
        prepare()
        local = host in ("127.0.0.1", "localhost", "::1")
        for doubt in _doubts(local):
            self.stderr.write(doubt)
        if not settings.RULEBOOK_HOSTS and not local:
            # Pupils may reach a laptop by any of its names and addresses.
            settings.ALLOWED_HOSTS = ["*"]
        welcome = _welcome(host, *listener.getsockname()[:2])
        run(listener, partial(print, f"{welcome}\n", end="", flush=True))


def prepare() -> None:
    drop_old_copies()
    if database.examine() is not database.Trouble.FULL:  # If it is, the edition can be read.
        call_command("migrate", verbosity=0, skip_checks=True)
        if trouble := database.examine(suspected=database.Trouble.CORRUPT):
            raise database.complaint(trouble)
    guard_database()


def _public_names() -> list[str]:
    hosts = settings.RULEBOOK_HOSTS.items()
    return [name.lstrip(".") + port for name, port in hosts if name != "*" and not only_here(name)]


def _doubts(local: bool) -> Iterator[str]:
    if settings.RULEBOOK_HTTPS and not settings.RULEBOOK_HOSTS:
        yield "RULEBOOK_HTTPS is on, but the site has no name. Give it one in RULEBOOK_HOSTS."
    if local and _public_names() and not settings.RULEBOOK_HTTPS:
        yield (
            "Only a proxy can bring visitors to the names in RULEBOOK_HOSTS. If it serves HTTPS, "
            "set RULEBOOK_HTTPS=1, or no form will work. With no proxy, add --host 0.0.0.0."
        )
    if settings.DEBUG and (_public_names() or not local):
        yield "RULEBOOK_DEBUG is on, so an error would show visitors the site's settings."


def _welcome(host: str, address: str, port: int) -> str:
    def url(place: str) -> str:
        return f"http://{place}:{port}/"

    # Django answers to no name with an underscore in it.
    own = in_link(LOOPBACK.get(address) or (host if split_domain_port(host)[0] else address))
    name = connection.settings_dict["NAME"]
    lines = [
        f"The Parlour Rulebook is at {url(own)} (Ctrl+C stops it)",
        f"Its data is in {database.sqlite_file() or f'the database {name}'}",
    ]
    if settings.RULEBOOK_HTTPS:
        public = " or ".join(f"https://{name}/" for name in _public_names()) or "its HTTPS address"
        lines.insert(1, f"Visitors go to {public}. Let only your proxy reach port {port}.")
    elif address in LOOPBACK:
        found = " or ".join(map(url, network_hosts(ipv6=":" in address))) or (
            "none: this computer has no IPv6 address, so use --host 0.0.0.0"
            if ":" in address
            else "none yet: this computer is not on a network"
        )
        lines.insert(1, f"The address to give to pupils: {found}")
    return "\n".join(lines)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        reason = f"Cannot serve on {host}, port {port}: {error}"
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            reason = f"Port {port} is already in use. Choose another with --port."
        raise CommandError(reason) from None
