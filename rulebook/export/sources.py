"""An export's `source/`: the files from which its pages were made."""

from collections.abc import Iterator
from pathlib import Path

from django.conf import settings

from rulebook.content.edition import Sheet
from rulebook.content.library import library
from rulebook.content.litter import held_in
from rulebook.export.scans import published


def sources() -> Iterator[tuple[str, bytes]]:
    root = Path(settings.RULEBOOK_CONTENT)
    yield from _ours(root / "pages", "pages")
    yield "games/wording.toml", (root / "games/wording.toml").read_bytes()
    for slug, sheet in library().sheets.items():
        if slug in library().editions:
            yield from _ours(sheet.folder, place := f"games/{slug}")
        else:
            yield from _added(sheet, place := f"sheets/{slug}")
        for name, content in published(sheet.scans):
            yield f"{place}/scans/{name}", content


def _ours(folder: Path, place: str) -> Iterator[tuple[str, bytes]]:
    for path in held_in(folder):
        if path.is_dir() and path.name.lower() != "scans":
            yield from _ours(path, f"{place}/{path.name}")
        elif path.suffix in (".txt", ".md", ".toml", ".json", ".svg"):
            yield f"{place}/{path.name}", path.read_bytes()


def _added(sheet: Sheet, place: str) -> Iterator[tuple[str, bytes]]:
    """Only its text, its facts and its notes. Whatever else lies there may be private."""
    yield f"{place}/sheet.txt", sheet.sheet
    wanted = {"sheet.toml", *(f"notes/{key}.md" for key in sheet.passages)}
    for path in sorted(sheet.folder.rglob("*"), reverse=True):  # Of two, the first is read.
        saved = path.relative_to(sheet.folder).as_posix().lower().removesuffix(".txt")
        for name in wanted & {saved, f"{saved}.md"} if path.is_file() else ():
            yield f"{place}/{name}", path.read_bytes()
