"""An export's `source/`: the files from which its pages were made."""

from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from rulebook.content.library import library
from rulebook.content.litter import held_in
from rulebook.export.scans import published


def sources() -> Iterator[tuple[str, bytes]]:
    root = Path(settings.RULEBOOK_CONTENT)
    yield from _ours(root / "pages", "pages")
    yield "games/wording.toml", (root / "games/wording.toml").read_bytes()
    for slug, sheet in library().sheets.items():
        place = f"games/{slug}" if sheet.playable else f"sheets/{slug}"
        if sheet.playable:
            yield from _ours(sheet.folder, place)
        for name, path in sheet.files.items():  # Whatever else lies there may be private.
            yield f"{place}/{name}", path.read_bytes()
        for name, content in published(sheet.scans):
            yield f"{place}/scans/{name}", content


def _ours(folder: Path, place: str) -> Iterator[tuple[str, bytes]]:
    for path in held_in(folder):
        if path.is_dir() and path.name.lower() != "scans":
            yield from _ours(path, f"{place}/{path.name}")
        elif path.suffix in (".txt", ".md", ".toml", ".json", ".svg"):
            yield f"{place}/{path.name}", path.read_bytes()
