"""Pictures as archives and phones make them. red.heic is a red square, from pillow-heif."""

import struct
from io import BytesIO
from pathlib import Path

import pytest
import pyvips
from PIL import Image, ImageCms
from PIL.ExifTags import Base

from rulebook.content.pictures import outcome
from tests.support.pictures import grey_tiff

PAPER_IN_12_BITS = round(220 / 255 * 4095)
BLUE = (0x30, 0x50, 0xA0)
SRGB = ImageCms.createProfile("sRGB")


def saved(picture, kind, **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


@pytest.fixture
def show(tmp_path):
    def shown(content, name="a [1]"):
        (tmp_path / name).write_bytes(content)
        if isinstance(told := outcome(tmp_path / name, tmp_path), str):
            return told
        small = Image.open(BytesIO((tmp_path / "small.jpg").read_bytes()))
        assert told == list(small.size)
        assert not {"icc_profile", "exif"} & {*small.info}
        return small

    return shown


def built_in(profile):
    black = pyvips.Image.black(1, 1, bands=3).copy(interpretation="srgb")
    return black.icc_transform(profile, input_profile="srgb").get("icc-profile-data")


PAPERS = {
    "12 bits, packed": grey_tiff(12, bytes.fromhex(f"{PAPER_IN_12_BITS:x}" * 4)),
    "12 bits in 16": grey_tiff(16, struct.pack("<H", PAPER_IN_12_BITS) * 4, tag_281=4095),
    "16 bits": grey_tiff(16, struct.pack("<H", 220 * 257) * 4, tag_281=220 * 257),
    "16 bits, white at 0": grey_tiff(16, struct.pack("<H", 35 * 257) * 4, tag_262=0),
    "16-bit PNG": saved(Image.new("I;16", (4, 4), 220 * 257), "PNG"),
    "black that is nearly clear": saved(Image.new("LA", (4, 4), (0, 35)), "PNG"),
    "the same in colour": saved(Image.new("RGBA", (4, 4), (0, 0, 0, 35)), "WEBP", lossless=True),
    "a profile that is junk": saved(Image.new("L", (4, 4), 220), "JPEG", icc_profile=b"junk" * 40),
}


@pytest.mark.parametrize("name", PAPERS)
def test_paper_at_220_is_shown_at_220(show, name):
    assert show(PAPERS[name]).getpixel((0, 0)) == pytest.approx((220,) * 3, abs=1)


@pytest.mark.parametrize(
    ("mode", "profile", "kind"),
    [("CMYK", "cmyk", "JPEG"), ("CMYK", "cmyk", "TIFF"), ("RGB", "p3", "JPEG")],
)
def test_a_colour_is_read_by_its_profile(show, mode, profile, kind):
    profile = built_in(profile)
    given = ImageCms.profileToProfile(
        Image.new("RGB", (8, 8), BLUE), SRGB, BytesIO(profile), outputMode=mode, renderingIntent=1
    )
    seen = ImageCms.profileToProfile(
        given, BytesIO(profile), SRGB, outputMode="RGB", renderingIntent=1
    ).getpixel((0, 0))
    assert given.convert("RGB").getpixel((0, 0)) != pytest.approx(seen, abs=4)
    shown = show(saved(given, kind, icc_profile=profile))
    assert shown.getpixel((0, 0)) == pytest.approx(seen, abs=3)


@pytest.mark.parametrize("way_up", [1, 6])
def test_a_fax_two_inches_square_is_square(show, way_up):
    fax = {"compression": "group4", "dpi": (204, 98), "tiffinfo": {Base.Orientation: way_up}}
    assert show(saved(Image.new("1", (408, 196), 1), "TIFF", **fax)).size == (408, 408)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
def test_a_picture_on_its_side_is_turned_upright(show, kind):
    exif, picture = Image.Exif(), Image.new("L", (60, 40), 255)
    exif[Base.Orientation] = 6  # Its left side is the top.
    picture.paste(0, (0, 0, 30, 40))
    shown = show(saved(picture, kind, exif=exif.tobytes())).convert("L")
    assert shown.size == (40, 60)
    assert [shown.getpixel((20, y)) for y in (5, 55)] == pytest.approx([0, 255], abs=3)


def test_a_phones_hdr_jpeg_is_shown(show):
    light = (pyvips.Image.black(16, 16, bands=3) + 0.5).copy(interpretation="scrgb")
    assert show(light.uhdrsave_buffer()).size == (16, 16)


def test_a_tiff_may_hold_a_smaller_copy_but_no_second_page(show):
    def tiff(kind):
        second = Image.new("RGB", (30, 20))
        second.encoderinfo = {"tiffinfo": {Base.NewSubfileType: kind}}
        return saved(Image.new("RGB", (300, 200)), "TIFF", save_all=True, append_images=[second])

    assert show(tiff(1)).size == (300, 200)
    assert "TIFF of several pages. Save each" in show(tiff(0))


def test_what_cannot_be_shown_is_named_for_what_it_is(show):
    heic = Path(__file__).with_name("red.heic").read_bytes()
    for name in ("IMG_1.HEIC", "renamed.jpg"):
        assert "HEIC" in show(heic, name)
    assert "a PDF" in show(saved(Image.new("L", (4, 4)), "PDF"), "Scan.PDF")
    assert "unusual TIFF" in show(grey_tiff(14, bytes(7)), "a.tiff")
    for other in (b"", b"words", b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'):
        assert "not a whole JPEG" in show(other, "a.png")
