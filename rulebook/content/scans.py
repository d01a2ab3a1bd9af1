"""Pictures of an original sheet, if whoever keeps this copy has any."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Annotated, NamedTuple

from PIL import Image, ImageOps, ImageSequence
from pydantic import Field, StringConstraints

from rulebook.content.files import ContentError, Shape, blaming, read_text
from rulebook.text.toml_text import as_plainly_typed, parse

FOLDER, LIST = "scans", "scans.toml"
LONGEST_SIDE = {"small": 1200, "large": 4000}  # Pixels.
_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP")
_KINDS = "JPEG, PNG, TIFF or WebP"
_LITTER = re.compile(r"\..*|.*~|thumbs\.db|desktop\.ini")  # What systems and editors leave behind.
_Line = Annotated[str, StringConstraints(strip_whitespace=True)]


class ScansFile(Shape):
    credit: _Line = Field(min_length=1)
    order: list[_Line] = Field(min_length=1)
    checked_by: _Line = ""  # Who compared the transcription with the pictures, and when.


class Scans(NamedTuple):
    pictures: tuple[Path, ...] = ()
    credit: str = ""
    checked_by: str = ""
    files: tuple[Path, ...] = ()  # The pictures, and their list.


def load_scans(data: Path, own: Mapping[str, Path]) -> dict[str, Scans]:
    """Each game's, from the data folder, or else from the game's own folder."""
    given = _held(_held(data).get(FOLDER, data / FOLDER))
    for name, path in given.items():
        if name not in own or not path.is_dir():
            names = " or ".join(own)
            raise ContentError(path, f"scans go in a folder that is named for their game: {names}.")
    return {
        game: _listed(given[game] if game in given and _held(given[game]) else folder / FOLDER)
        for game, folder in own.items()
    }


def _held(folder: Path) -> dict[str, Path]:
    held = {_plain(path.name): path for path in sorted(folder.glob("*"))}
    return {name: path for name, path in held.items() if not _LITTER.fullmatch(name)}


def _listed(folder: Path) -> Scans:
    if not (held := _held(folder)):
        return Scans()
    if not (path := held.pop(LIST, None) or held.pop(f"{LIST}.txt", None)):  # Notepad adds that.
        raise ContentError(folder / LIST, "it is missing. It gives the pictures’ credit and order.")
    with blaming(path):
        file = ScansFile.model_validate(parse(as_plainly_typed(read_text(path))))
        pictures = _in_order(file.order, held)
        if file.checked_by and not re.search(r"\d{4}", file.checked_by):
            raise ValueError("checked_by: give a name and a date. Until then, leave this line out.")
    for stray in held.values():
        if stray not in pictures:
            advice = f"List it if it is a {_KINDS} picture, or else take it away."
            raise ContentError(stray, f"it is not in the order in {LIST}. {advice}")
    credit, checked_by = file.credit.rstrip("."), file.checked_by.rstrip(".")
    return Scans(tuple(pictures), credit, checked_by, files=(*pictures, path))


def _in_order(names: list[str], held: Mapping[str, Path]) -> list[Path]:
    pictures: list[Path] = []
    for name in names:
        if not (picture := held.get(_plain(name))):
            there = ", ".join(path.name for path in held.values()) or "no pictures"
            raise ValueError(f"order: “{name}” is not in this folder, which has {there}.")
        if picture in pictures:
            raise ValueError(f"order: “{name}” is listed twice.")
        pictures.append(picture)
    return pictures


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    with blaming(path), path.open("rb") as file:
        try:
            yield Image.open(file, formats=_FORMATS)
        except Image.DecompressionBombError:
            raise ValueError("this picture has too many pixels. Save a smaller one.") from None
        except (OSError, SyntaxError):
            raise ValueError(f"it is not a whole {_KINDS} picture.") from None


def _pages_in(tiff: Image.Image) -> int:
    # The first bit of tag 254 marks a smaller copy of another page.
    return sum(not page.getexif().get(254, 0) & 1 for page in ImageSequence.Iterator(tiff))


class Jpeg(NamedTuple):
    content: bytes
    width: int
    height: int


@cache
def as_jpeg(path: Path, size: str) -> Jpeg:
    """Upright, and in a form that every browser shows."""
    with _opened(path) as opened:
        picture = ImageOps.exif_transpose(opened)
        if opened.format == "TIFF" and _pages_in(opened) > 1:
            raise ValueError("it has several pages. Save each as a picture of its own.")
    if picture.mode.startswith("I"):  # Sixteen bits of grey.
        picture = picture.convert("I").point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE[size], LONGEST_SIDE[size]))
    paper, written = Image.new("RGB", picture.size, "white"), BytesIO()
    paper.paste(picture, mask=picture)
    colours = opened.info.get("icc_profile") if opened.mode.startswith("RGB") else None
    paper.save(written, "JPEG", quality=88, icc_profile=colours)
    return Jpeg(written.getvalue(), *paper.size)
