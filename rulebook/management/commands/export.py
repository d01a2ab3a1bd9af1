from pathlib import Path
from typing import Any

from django import forms
from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from rulebook.export.folder import NotOurs, make_sure_of_room, write
from rulebook.export.gathering import files_of
from rulebook.views.visit import Export


class Command(BaseCommand):
    help = "Write the whole edition as a folder of plain files, which needs no server."
    requires_system_checks = ["content"]  # It stores nothing in the data folder.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", metavar="DIR", help="your own files there are left alone")
        parser.add_argument("--site", metavar="URL", help="a running copy, for playing")
        parser.add_argument("--address", metavar="URL", help="where DIR will stay, for citations")

    def handle(self, *args: Any, folder: str, verbosity: int, **options: Any) -> None:
        export = Export(**{name: _url(name, options[name]) for name in ("site", "address")})
        place = Path(folder).expanduser().resolve()
        try:
            make_sure_of_room(place, ["index.html"])  # Now, and not only after the wait.
            files = dict(tqdm(files_of(export), "Drawing", unit=" files", disable=not verbosity))
            write(place, files)
        except NotOurs as error:
            raise CommandError(f"{error} Nothing was written.") from None
        except OSError as error:
            cause = f"{error.strerror} ({error.filename or place})"
            raise CommandError(
                f"Cannot export: {cause}. None of your own files was touched. "
                "Mend that, and run the same command again."
            ) from None
        size = sum(map(len, files.values())) / 1e6
        self.stdout.write(
            f"Wrote {len(files):,} files ({size:.0f} MB) and their checksums. "
            f"Open {place / 'index.html'}"
        )


def _url(name: str, given: str | None) -> str:
    try:
        url: str = forms.URLField(required=False, assume_scheme="https").clean(given)
    except forms.ValidationError:
        url = "?"
    if set(url) & set('?#"<>{}\\') or url.startswith("ftp"):
        raise CommandError(
            f"--{name} must be the address of a site or a folder, such as "
            f"https://example.org/parlour/, not “{given}”."
        )
    return url.removesuffix("/index.html").rstrip("/")
