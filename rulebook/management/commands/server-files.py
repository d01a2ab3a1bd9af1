from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from rulebook.site.network import site_address


class Command(BaseCommand):
    help = "Write the files for Caddy, systemd and Docker, with the site's name in them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", help="such as rules.example.org")
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="a new folder")

    def handle(self, *args: Any, name: str, folder: Path, **options: Any) -> None:
        try:
            host, port = site_address(name)
            if port or host.startswith((".", "*")):
                raise ValueError("Give one name, with no port, such as rules.example.org.")
            folder.mkdir(parents=True)
            for file in (settings.PACKAGE / "deploy").iterdir():
                text = file.read_bytes().replace(b"rules.example.org", host.encode())
                (folder / file.name).write_bytes(text)
        except ValueError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot make the folder {folder}: {error.strerror}.") from None
        self.stdout.write(f"The files for https://{host}/ are in {folder}.")
