"""Scans for `source/`: every pixel, and nothing that a camera wrote beside them."""

import logging
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import pyvips
import tomli_w
from mozjpeg_lossless_optimization import optimize
from PIL import ExifTags, Image
from PIL.JpegImagePlugin import JpegImageFile

from rulebook.content.pictures import opened
from rulebook.content.scans import LIST, Scans

_LOSSLESS = {"png": ".png", "tiff": ".tif[compression=deflate]", "webp": ".webp[lossless,exact]"}
_MARKERS = {"APP1": b"\xff\xe1", "APP2": b"\xff\xe2"}
logger = logging.getLogger(__name__)


def published(scans: Scans) -> Iterator[tuple[str, bytes]]:
    """The pictures, and a list of just those."""
    order: list[str] = []
    for path, *_ in scans.pictures:
        name = re.sub(r'[\0-\x1f"*:<>?\\|]', "_", path.name)  # A memory stick allows none of these,
        while name.casefold() in map(str.casefold, order):  # and tells no capitals apart.
            name = f"_{name}"
        try:
            yield name, _bare(path)
            order.append(name)
        except (pyvips.Error, ValueError):
            logger.warning("Left out of source/: %s: its pixels cannot be copied exactly.", path)
    if order:
        told = {"credit": scans.credit, "order": order, "checked_by": scans.checked_by}
        yield LIST, tomli_w.dumps(told).encode()


def _bare(path: Path) -> bytes:
    """In its own format, the right way up, and with its colour profile."""
    kind, picture = opened(path)
    if saver := _LOSSLESS.get(kind):
        return bytes(picture.copy_memory().autorot().write_to_buffer(saver, keep="icc"))
    jpeg: bytes = optimize(path.read_bytes())  # The same pixels, with nothing beside them.
    with Image.open(path) as given:
        return jpeg[:2] + _how_to_show(given) + jpeg[2:]


def _how_to_show(jpeg: Image.Image) -> bytes:
    """Segments for its colour profile, and for which way is up: turning a JPEG would change it."""
    exif, tag, dot = Image.Exif(), ExifTags.Base.Orientation, BytesIO()
    way_up = jpeg.getexif().get(tag, 1)
    exif[tag] = int(way_up) if way_up in range(1, 9) else 1
    Image.new("L", (1, 1)).save(dot, "JPEG", exif=exif, icc_profile=jpeg.info.get("icc_profile"))
    dot.seek(0)
    return b"".join(
        _MARKERS[name] + (len(held) + 2).to_bytes(2) + held
        for name, held in JpegImageFile(dot).applist
        if name in _MARKERS
    )
