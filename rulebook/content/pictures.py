"""A picture as a viewer shows it. The site runs this file as a program, and never imports it:
libvips's threads cannot survive a fork, and its memory would stay with the server."""

import json
import sys
from pathlib import Path
from typing import Any

import pyvips
from PIL import Image, ImageSequence, UnidentifiedImageError
from PIL.ExifTags import Base

LONGEST_SIDE = {"large": 4000, "small": 1200}  # Pixels.
KINDS = ("jpeg", "png", "tiff", "webp")
_ADVICE = {  # By libvips's name for the kind, or else by the file's ending.
    "heif": "it is a HEIC or AVIF photograph, which cannot be shown. Export it as a JPEG.",
    "pdf": "it is a PDF, which cannot be shown. Export each page as a JPEG or PNG picture.",
    "tif": "it is a damaged or unusual TIFF. Save it again in RGB or grey, at 8 or 16 bits.",
}
_OTHER = "it is not a whole JPEG, PNG, TIFF or WebP picture. Save it as one, or take it away."
Image.MAX_IMAGE_PIXELS = None  # Archives make larger ones than Pillow expects.
pyvips.operation_block_set("VipsForeignLoadUhdr", True)  # A phone's HDR JPEG is read as any JPEG.


def opened(path: Path) -> tuple[str, Any]:
    """Its kind, whatever its name says, and its pixels, to be read once from top to bottom."""
    tags, *more = _tiff_pages(path) or [{}]
    if any(not page.get(Base.NewSubfileType, 0) & 1 for page in more):  # 1 marks a smaller copy.
        raise ValueError("it is a TIFF of several pages. Save each as a picture of its own.")
    if tags.get(Base.BitsPerSample) == (12,):
        return "tiff", _deepened(_unpacked(path, tags), 4095)
    source = pyvips.Source.new_from_file(str(path))  # In a name, libvips would look for [options].
    try:
        picture = pyvips.Image.new_from_source(source, "", access="sequential", fail_on="error")
    except pyvips.Error:
        raise ValueError(_ADVICE.get(path.suffix[1:4].lower(), _OTHER)) from None
    if (kind := picture.get("vips-loader").partition("load")[0]) not in KINDS:
        raise ValueError(_ADVICE.get(kind, _OTHER))
    white = max(tags.get(Base.MaxSampleValue, [0]))
    return kind, _deepened(picture, white) if white in (1023, 4095, 16383) else picture


def _tiff_pages(path: Path) -> list[dict[int, Any]]:
    """The tags of each, which libvips does not tell."""
    try:
        with Image.open(path, formats=["TIFF"]) as tiff:
            return [dict(vars(page)["tag_v2"]) for page in ImageSequence.Iterator(tiff)]
    except UnidentifiedImageError:
        return []


def _unpacked(path: Path, tags: dict[int, Any]) -> Any:
    """Twelve bits to a pixel, as microfilm scanners write, are beyond libvips."""
    with Image.open(path) as tiff:
        pixels = tiff.tobytes("raw", "I;16N")  # This turns it upright too.
        grey = pyvips.Image.new_from_memory(pixels, *tiff.size, 1, "ushort")
    across, down = (float(tags.get(tag, 1)) / 25.4 for tag in (Base.XResolution, Base.YResolution))
    grey = grey.copy(interpretation="grey16", xres=across, yres=down)
    if profile := tags.get(Base.InterColorProfile):
        grey.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    return grey


def _deepened(picture: Any, white: int) -> Any:
    return (picture * (65535 / white)).rint().cast("ushort")


def convert(path: Path, folder: Path) -> list[int]:
    """Writes upright sRGB JPEGs with square dots, and gives the small one's width and height."""
    _, picture = opened(path)
    shape = picture.xres / picture.yres if min(picture.xres, picture.yres) > 0 else 1
    whole = picture.width * max(1, 1 / shape), picture.height * max(1, shape)
    for size, longest in LONGEST_SIDE.items():
        width, height = (max(1, round(side * min(1, longest / max(whole)))) for side in whole)
        picture = picture.thumbnail_image(
            width, height=height, size="force", no_rotate=True, output_profile="srgb"
        )
        picture = (picture.flatten(background=255) if picture.hasalpha() else picture).copy_memory()
        upright = picture.autorot().copy(xres=1, yres=1)
        (folder / f"{size}.jpg").write_bytes(upright.jpegsave_buffer(Q=88, keep="none"))
    return [upright.width, upright.height]


def outcome(path: Path, folder: Path) -> list[int] | str:
    """Or why it never can be shown. Trouble that may pass, such as a lack of memory, is raised."""
    try:
        return convert(path, folder)
    except ValueError as error:
        return str(error)


if __name__ == "__main__":
    print(json.dumps(outcome(*map(Path, sys.argv[1:]))))
