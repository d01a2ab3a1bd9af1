"""A photograph is published with its pixels, and without what its camera knew."""

import tomllib
from io import BytesIO

import pytest
import pyvips
from PIL import Image, ImageCms, ImageOps
from PIL.ExifTags import GPS, IFD, Base
from PIL.PngImagePlugin import PngInfo

from rulebook.content.converted import Picture
from rulebook.content.pictures import convert
from rulebook.content.scans import Scans
from rulebook.export.scans import published
from tests.support.pictures import grey_tiff

PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def source_of(*paths, credit=""):
    return dict(published(Scans(tuple(Picture(path, path.parent, 1, 1) for path in paths), credit)))


def photograph(path, kind, way_up):
    exif, text = Image.Exif(), PngInfo()
    exif.update({Base.Orientation: way_up, Base.Model: "SECRET camera"})
    exif[IFD.GPSInfo] = {GPS.GPSLatitude: (51.0, 30.0, 7.0), GPS.GPSAreaInformation: b"SECRET"}
    exif[IFD.Exif] = {Base.BodySerialNumber: "SECRET serial"}
    exif[Base.XMLPacket] = xmp = b"<x:xmpmeta>SECRET place</x:xmpmeta>"
    text.add_text("Comment", "SECRET")
    picture = Image.merge("RGB", [Image.effect_noise((50, 30), 60) for _ in "RGB"])
    more = {"save_all": True, "append_images": [picture]} if kind == "MPO" else {}
    told = {"exif": exif.tobytes(), "xmp": xmp, "comment": "SECRET", "pnginfo": text}
    picture.save(path, kind, icc_profile=PROFILE, **told, **more)
    path.write_bytes(path.read_bytes() + b"SECRET film, as some phones add")


@pytest.mark.parametrize("way_up", [1, 6])
@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "TIFF", "WEBP"])
def test_the_pixels_leave_and_the_position_does_not(tmp_path, kind, way_up):
    photograph(path := tmp_path / "photo", kind, way_up)
    given = Image.open(BytesIO(path.read_bytes()))
    assert given.getexif().get_ifd(IFD.GPSInfo)
    source = source_of(path)["photo"]
    convert(path, tmp_path)
    for content in (source, *((tmp_path / f"{n}.jpg").read_bytes() for n in ("small", "large"))):
        assert b"SECRET" not in content
        assert not Image.open(BytesIO(content)).getexif().get_ifd(IFD.GPSInfo)
    copy = Image.open(BytesIO(source))
    assert (copy.format, copy.info["icc_profile"]) == (kind.replace("MPO", "JPEG"), PROFILE)
    assert ImageOps.exif_transpose(copy).tobytes() == ImageOps.exif_transpose(given).tobytes()


@pytest.mark.parametrize("name", ["deep.tif", "deep.png"])
def test_48_bit_colour_stays(tmp_path, name):
    black = pyvips.Image.black(4, 4).cast("ushort")
    deep = black.new_from_image([1, 300, 65534]).copy(interpretation="rgb16")
    (tmp_path / name).write_bytes(deep.write_to_buffer(name[-4:]))
    source = source_of(tmp_path / name)[name]
    assert pyvips.Image.new_from_buffer(source, "")(0, 0) == [1, 300, 65534]


def test_twelve_bits_become_sixteen_with_no_grey_lost(tmp_path):
    (tmp_path / "a.tif").write_bytes(grey_tiff(12, bytes.fromhex("000001ffefff")))
    copy = Image.open(BytesIO(source_of(tmp_path / "a.tif")["a.tif"]))
    assert [copy.getpixel((x, 0)) >> 4 for x in range(4)] == [0, 1, 4094, 4095]


@pytest.mark.parametrize(("mode", "name"), [("1", "a.tif"), ("L", "a.jpg"), ("CMYK", "a.jpg")])
def test_the_shape_of_a_dot_and_the_inks_stay(tmp_path, mode, name):
    Image.effect_noise((16, 8), 60).convert(mode).save(tmp_path / name, dpi=(204, 98))
    copy = Image.open(BytesIO(source_of(tmp_path / name)[name]))
    if mode != "CMYK":  # Pillow writes such a JPEG with no resolution.
        assert copy.info["dpi"] == pytest.approx((204, 98), abs=0.1)
    assert copy.convert(mode).tobytes() == Image.open(tmp_path / name).tobytes()


def test_one_that_cannot_be_copied_is_named_and_is_not_in_the_list(tmp_path, caplog):
    good, bad = tmp_path / "good “one”.png", tmp_path / "since damaged.tif"
    Image.new("L", (4, 4)).save(good)
    bad.write_bytes(b"")
    files = source_of(bad, good, credit='The "Town" Museum')
    listed = tomllib.loads(files.pop("scans.toml").decode())
    assert (listed["credit"], listed["order"]) == ('The "Town" Museum', [good.name])
    assert list(files) == [good.name]
    assert str(bad) in caplog.text


def test_every_name_suits_a_memory_stick_and_the_list_agrees(tmp_path):
    paths = [tmp_path / name for name in ("12:30?.png", "a.png", "A.png")]
    for path in paths:
        Image.new("L", (1, 1)).save(path)
    source = source_of(*paths)
    order = tomllib.loads(source.pop("scans.toml").decode())["order"]
    assert order == [*source] == ["12_30_.png", "a.png", "_A.png"]
