"""Pictures of an original sheet, if whoever keeps this copy has any."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import StringConstraints

from rulebook.content.converted import Converted, Picture
from rulebook.content.files import ContentError, Shape, blaming, read_text
from rulebook.content.litter import held_in
from rulebook.text.toml_text import as_plainly_typed, parse

FOLDER, LIST = "scans", "scans.toml"
LeftOut = dict[Path, str]  # Each file that cannot be used, and why.
_Line = Annotated[str, StringConstraints(strip_whitespace=True)]


class ScansFile(Shape):
    credit: _Line = ""
    order: list[_Line] = []  # With none, every picture is shown, in order of name.
    checked_by: _Line = ""  # Who compared the transcription with the pictures, and when.


class Scans(NamedTuple):
    pictures: tuple[Picture, ...] = ()
    credit: str = ""
    checked_by: str = ""

    @property
    def check(self) -> str:
        credit = self.credit and f" Scan: {self.credit}."
        return f"checked against a scan. Checked by: {self.checked_by}.{credit}"

    @property
    def provenance(self) -> str:
        """What a citation must say of the text."""
        opening = "From a transcription by an unknown hand"
        if self.checked_by:
            return f"{opening}, {self.check}"
        if self.pictures:
            return f"{opening}, not checked against the scan that the editors hold."
        return f"{opening}, not checked against an original: the editors hold no scan."


def load_scans(data: Path, own: Mapping[str, Path], left_out: LeftOut) -> dict[str, Scans]:
    """Each game's, from the data folder, or else from the game's own folder."""
    folders = {game: folder / FOLDER for game, folder in own.items()}
    for name, path in _held(_held(data).get(FOLDER, data / FOLDER)).items():
        if name not in own or not path.is_dir():
            left_out[path] = "scans go in a folder named as in their sheet's address: scans/snap."
        elif _held(path):
            folders[name] = path
    scans, converted = dict.fromkeys(own, Scans()), Converted(data)
    for game, folder in folders.items():
        with _noting(left_out):
            scans[game] = _listed(folder, converted, left_out)
    converted.sweep()
    return scans


@contextmanager
def _noting(left_out: LeftOut) -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        left_out[error.path] = error.problem


def _held(folder: Path) -> dict[str, Path]:
    """In natural order, 2 before 10. A phone keeps a moment of film beside a photograph."""
    held = {_plain(path.name): path for path in held_in(folder) if path.suffix.lower() != ".mov"}
    padded = partial(re.sub, r"\d+", lambda number: number[0].zfill(20))
    return {name: held[name] for name in sorted(held, key=lambda name: padded(Path(name).stem))}


def _plain(name: str) -> str:
    """Names that look the same are the same."""
    return unicodedata.normalize("NFKC", name).casefold()


def _listed(folder: Path, converted: Converted, left_out: LeftOut) -> Scans:
    held, file = _held(folder), ScansFile()
    if path := held.pop(LIST, None) or held.pop(f"{LIST}.txt", None):  # Notepad adds that.
        with blaming(path):
            file = ScansFile.model_validate(parse(as_plainly_typed(read_text(path))))
    checked_by, pictures = file.checked_by.rstrip("."), dict[Path, Picture]()
    if path and checked_by and not re.search(r"\d{4}", checked_by):
        checked_by, left_out[path] = "", "checked_by: give a name and a date, or remove the line."
    for name in file.order or held:
        with _noting(left_out):
            if not (original := held.get(_plain(name))):
                raise ContentError(folder / name, f"{LIST} lists it, but it is not in this folder.")
            if original in pictures:
                raise ContentError(original, f"it is listed twice in {LIST}, and is shown once.")
            if original.is_dir():
                raise ContentError(original, "it is a folder. Put the pictures beside it.")
            pictures[original] = converted.picture(original)
    for stray in held.values():
        if stray not in pictures:
            left_out.setdefault(stray, f"it is not in the order in {LIST}. List it, or move it.")
    return Scans(tuple(pictures.values()), file.credit.rstrip("."), checked_by)
