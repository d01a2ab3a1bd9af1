import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from rulebook.content.cutting import cuts_for
from rulebook.content.files import ContentError, Cut, SheetFile, blaming
from rulebook.content.litter import is_litter
from rulebook.content.narration import counted
from rulebook.content.shelf import FOLDER, folders_of_sheets, read_sheet, slug_of
from rulebook.engine import GAMES

LONGEST_SLUG = 60
MOST_CUTS_LISTED = 500  # More would near the limit on a file's keys. They are found at each start.
OTHER_KEYS = """
# Fill in what you know, and take the # from its line.
# transcribed_by = "Who typed it out"
# notes_by = "Who wrote the notes"
# title = "The title, as printed"
# author = ""
# publisher = ""
# place = ""
# year = 1900
# beside = "snap"

# Each [[cuts]] below begins a passage, at the words that it `opens` with.
# Delete one to join its passage to the one above. Its note is named for its id: notes/ID.md.
# You may add to any of them:
#   title = "The deal"
#   set_as = "imprint"    (or "title", "heading", "notice")
#   rule = "snap-5"       (the rule of ours that it stands beside; set `beside` too)
"""


class Command(BaseCommand):
    help = "Add a sheet to this copy, from a plain text file. It can be read, but not played."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.usage = '%(prog)s "FILE" --name "NAME"  (with the quotes, if either has a space)'
        parser.add_argument("file", type=Path, metavar="FILE", help="the transcription")
        parser.add_argument("--name", required=True, help='what to call it, as "Old Maid"')
        parser.add_argument("--slug", help="its address, /rules/SLUG/; by default from its name")

    def handle(self, *args: Any, file: Path, name: str, slug: str | None, **options: Any) -> None:
        try:
            sheet, text = read_sheet(file)
            with blaming(Path("--name")):
                name = SheetFile(name=" ".join(name.split())).name
        except ContentError as error:
            raise CommandError(error) from None
        folder = _new_folder(slug or name)
        cuts = cuts_for(text, folder.name)
        scans = settings.DATA_DIR / "scans" / folder.name
        try:
            scans.mkdir(parents=True, exist_ok=True)
            folder.parent.mkdir(exist_ok=True)
            with TemporaryDirectory(prefix=".", dir=folder.parent) as hidden:
                (draft := Path(hidden, "draft")).joinpath("notes").mkdir(parents=True)
                (draft / "sheet.txt").write_bytes(sheet)
                (draft / "sheet.toml").write_text(_about(name, cuts), encoding="utf-8")
                draft.rename(folder)
        except OSError as error:
            raise CommandError(f"Nothing was added to {folder.parent}: {error.strerror}.") from None
        rules = [cut for cut in cuts if re.fullmatch(rf"{folder.name}-\d+", cut.id)]
        self.stdout.write(
            f"Added {name}: {counted(len(cuts), 'passage')}, {len(rules) or 'none'} numbered.\n"
            f"Its address is {reverse('rules', args=[folder.name])}, and its folder {folder}\n"
            "If you like:\n"
            f"  say who printed it, and when, in {folder / 'sheet.toml'}\n"
            f"  write a note, such as {folder / 'notes' / (rules or cuts)[0].id}.md\n"
            f"  put pictures of it in {scans}\n"
            "Then run `rulebook serve`, or restart it."
        )


def _new_folder(wanted: str) -> Path:
    slug = slug_of(wanted)[:LONGEST_SLUG].rstrip("-")
    taken = folders_of_sheets(settings.RULEBOOK_CONTENT / "games", settings.DATA_DIR, {})
    if not slug or is_litter(slug):
        raise CommandError(f"No address can be made of “{wanted}”. Give one, as --slug old-maid.")
    if slug in GAMES or slug in taken:
        whose = f"the sheet in {taken[slug]}" if slug in taken else "one of our own sheets"
        raise CommandError(f"/rules/{slug}/ is {whose}. Choose another, as --slug {slug}-2.")
    return Path(settings.DATA_DIR, FOLDER, slug)


def _about(name: str, cuts: list[Cut]) -> str:
    listed = cuts if len(cuts) <= MOST_CUTS_LISTED else []
    tables = (f"\n[[cuts]]\n{_lines(cut.model_dump(exclude_defaults=True))}" for cut in listed)
    return _lines({"name": name}) + OTHER_KEYS + "".join(tables)


def _lines(table: dict[str, str]) -> str:
    """Escaped, where the reader would take a no-break space or a curly quote for a slip."""
    lines = tomli_w.dumps(table)
    risky = r"[\xa0‘-‟′″«»＂＇]" if '\\"' in lines else r"\xa0"
    return re.sub(risky, lambda found: f"\\u{ord(found[0]):04x}", lines)
