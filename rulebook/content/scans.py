"""Pictures of an original sheet, if whoever keeps this copy has any."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Annotated, NamedTuple

from PIL import Image, ImageOps
from pydantic import Field, StringConstraints

from rulebook.content.files import ContentError, Shape, blaming, read_shape

LIST = "scans.toml"
LONGEST_SIDE = {"small": 1200, "large": 4000}  # Pixels.
_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP")
_LITTER = re.compile(r"\..*|.*~|thumbs\.db|desktop\.ini")  # What systems and editors leave behind.
_Line = Annotated[str, StringConstraints(strip_whitespace=True)]


class ScansFile(Shape):
    credit: _Line = Field(min_length=1)
    order: list[_Line] = Field(min_length=1)
    checked_by: _Line = ""  # Who compared the transcription with the pictures, word for word.


class Scans(NamedTuple):
    pictures: tuple[Path, ...] = ()
    credit: str = ""
    checked_by: str = ""
    files: tuple[Path, ...] = ()  # The pictures, and their list.


def load_scans(*folders: Path) -> Scans:
    """From the first of these folders that has anything in it."""
    for folder in folders:
        held = {_plain(path.name): path for path in sorted(folder.glob("*")) if path.is_file()}
        if held := {name: path for name, path in held.items() if not _LITTER.fullmatch(name)}:
            return _listed(folder, held)
    return Scans()


def _listed(folder: Path, held: dict[str, Path]) -> Scans:
    if not (path := held.pop(LIST, None)):
        raise ContentError(folder / LIST, "it is missing. It gives the pictures’ credit and order.")
    file, pictures = read_shape(path, ScansFile), []
    for name in file.order:
        if _plain(name) not in held:
            raise ContentError(path, f"order: “{name}” is not in this folder, or is listed twice.")
        pictures.append(held.pop(_plain(name)))
    for stray in held.values():
        raise ContentError(stray, f"it is not in the order in {LIST}. List it, or take it away.")
    credit, checked_by = file.credit.rstrip("."), file.checked_by.rstrip(".")
    return Scans(tuple(pictures), credit, checked_by, files=(*pictures, path))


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
            raise ValueError("it is not a whole JPEG, PNG, TIFF or WebP picture.") from None


class Jpeg(NamedTuple):
    content: bytes
    width: int
    height: int


@cache
def as_jpeg(path: Path, size: str) -> Jpeg:
    """Upright, and in a form that every browser shows."""
    with _opened(path) as opened:
        picture = ImageOps.exif_transpose(opened)
    if picture.mode.startswith("I"):  # Sixteen bits of grey.
        picture = picture.convert("I").point(lambda grey: grey / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE[size], LONGEST_SIDE[size]))
    paper, written = Image.new("RGB", picture.size, "white"), BytesIO()
    paper.paste(picture, mask=picture)
    colours = opened.info.get("icc_profile") if opened.mode.startswith("RGB") else None
    paper.save(written, "JPEG", quality=88, icc_profile=colours)
    return Jpeg(written.getvalue(), *paper.size)
