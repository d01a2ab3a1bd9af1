import errno
import os
import socket
import tempfile
from contextlib import suppress
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import Error as DatabaseError
from django.db import connection
from waitress.server import create_server

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Bring the database up to date, and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves a local network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = _listen(host, port)
        _prepare_database()
        if not settings.RULEBOOK_HOSTS and host not in ("127.0.0.1", "localhost", "::1"):
            # Pupils may reach a laptop by any of its names and addresses.
            settings.ALLOWED_HOSTS = ["*"]
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            connection_limit=500,  # A browser holds up to six.
            asyncore_use_poll=True,
            max_request_body_size=4 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
            clear_untrusted_proxy_headers=not settings.RULEBOOK_HTTPS,
        )
        self._announce(host, listener.getsockname()[1])
        with suppress(KeyboardInterrupt):
            server.run()

    def _announce(self, host: str, port: int) -> None:
        own = "127.0.0.1" if host == "0.0.0.0" else "::1" if host == "::" else host
        own = f"[{own}]" if ":" in own else own
        self.stdout.write(f"The Parlour Rulebook is at http://{own}:{port}/ (Ctrl+C stops it)")
        if host in EVERY_ADDRESS:
            addresses = [f"http://{address}:{port}/" for address in network_addresses()]
            found = " or ".join(addresses) or "none yet: this computer is not on a network"
            self.stdout.write(f"The address to give to pupils: {found}")
        self.stdout.flush()


def network_addresses() -> list[str]:
    """This computer's own IPv4 addresses, less loopback and link-local ones."""
    every = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ip for ip in every if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        raise CommandError(f"Cannot serve on {host}, port {port}: {error}") from None


def _prepare_database() -> None:
    try:
        if not os.environ.get("DATABASE_URL"):
            settings.DATA_DIR.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
        call_command("migrate", verbosity=0, skip_checks=True)
    except OSError as error:
        raise CommandError(
            f"Cannot write to the data folder {settings.DATA_DIR}: {error.strerror}. "
            "Set RULEBOOK_DATA_DIR to a folder that can be written."
        ) from None
    except DatabaseError as error:
        reason = " ".join(str(error).split())
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot use the database {name}: {reason}") from None
    connection.close()
