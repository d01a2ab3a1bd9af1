from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rulebook.content.narration import counted
from rulebook.management.backups import back_up, live_file


class Command(BaseCommand):
    help = "Copy the SQLite database to a file, and check the copy. It is safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--force", action="store_true", help="overwrite FILE if it exists")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        live = live_file()
        if file.is_dir():
            raise CommandError(
                f"{file} is a folder. Name a file, such as {file / 'games.sqlite3'}."
            )
        if file.exists() and not force:
            raise CommandError(f"{file} exists. Name another file, or add --force to overwrite it.")
        self.stdout.write(f"Backed up {counted(back_up(live, file), 'game')} to {file}.")
