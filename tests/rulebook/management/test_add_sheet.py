"""`rulebook add-sheet`. Every sheet here is made up."""

import io
import re
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rulebook.content.library import library
from rulebook.content.shelf import Shelf
from tests.support.shelf import POUNCE

TEXT = POUNCE.replace("1. Deal all", '1.\xa0"Deal,"\xa0“all”,').replace("nobody", "Zoë—or not")


@pytest.fixture
def add(settings, tmp_path):
    """Returns the sheet as the site would load it."""
    ours = library().editions
    settings.DATA_DIR = tmp_path / "data"

    def load(slug="pounce"):
        left_out, scans = {}, {slug: ours["snap"].scans}
        sheets = Shelf(ours, scans, left_out).load({slug: tmp_path / "data" / "sheets" / slug})
        assert not left_out
        return sheets[slug]

    def add(content, *options):
        (tmp_path / "typed.txt").write_bytes(content)
        call_command("add-sheet", tmp_path / "typed.txt", *(options or ("--name", "Pounce")))
        return load

    return add


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_it_is_kept_as_it_was_saved_and_reads_the_same(add, encoding, ending):
    sheet = add(saved := TEXT.replace("\n", ending).encode(encoding))()
    assert (sheet.folder / "sheet.txt").read_bytes() == saved
    assert sheet.text == TEXT
    assert list(sheet.rules) == ["pounce-1", "pounce-2", "pounce-3"]


def test_it_says_where_the_sheet_is_and_its_file_can_be_filled_in(add, capsys, tmp_path):
    load = add(TEXT.encode(), "--name", ' The "Old" Maid’s  Game', "--slug", "Old Maid")
    said, folder = capsys.readouterr().out, tmp_path / "data" / "sheets" / "old-maid"
    assert "/rules/old-maid/" in said
    assert str(folder / "notes" / "old-maid-1.md") in said
    assert str(scans := tmp_path / "data" / "scans" / "old-maid") in said
    assert scans.is_dir()
    toml = folder / "sheet.toml"
    toml.write_bytes(re.sub(rb"(?m)^# (\w+ = )", rb"\1", toml.read_bytes()))
    sheet = load("old-maid")
    assert (sheet.name, sheet.citation.year) == ('The "Old" Maid’s Game', 1900)
    assert sheet.beside.slug == "snap"


@pytest.mark.parametrize("end", [b"\x1a", b"\x1a\x1a\x1a"])
def test_the_end_mark_of_dos_is_no_passage(add, end):
    assert add(POUNCE.encode() + end)().text == POUNCE


def test_a_whole_book_of_paragraphs_still_opens(add):
    text = "".join(f"Turn card {n}.\n" for n in range(1000))
    assert len(add(text.encode())().passages) == 1000


def docx():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("word/document.xml"), POUNCE)
    return file.getvalue()


REFUSED = {
    "empty": (b"", "is empty"),
    "blank": (b"\xef\xbb\xbf \r\n", "is empty"),
    "docx": (docx(), "as plain text"),
    "pdf": (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", "as plain text"),
    "rtf": (rb"{\rtf1\ansi 1. Deal.}", "as plain text"),
    "jpeg": (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "as plain text"),
    "large": (b"a" * (1024 * 1024 + 1), "over 1 MiB"),
    "windows": ("1. Deal.\r\n2. Pay ½d.".encode("cp1252"), "Line 2 .*Windows-1252.* as UTF-8"),
    "mac": ("1. Deal.\r2. Turn—now.".encode("mac-roman"), "Line 2 .* Mac OS Roman.* as UTF-8"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_is_not_a_sheet_is_refused(add, tmp_path, kind):
    content, says = REFUSED[kind]
    with pytest.raises(CommandError, match=f"typed.txt: .*{says}"):
        add(content)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(("file", "says"), [("none.txt", "No such file"), ("", "cannot be read")])
def test_a_missing_file_or_a_folder_is_refused(add, tmp_path, file, says):
    with pytest.raises(CommandError, match=says):
        call_command("add-sheet", tmp_path / file, name="Pounce")


@pytest.mark.parametrize(
    ("name", "says"),
    [("Snap!", "our own"), ("POUNCE", "--slug pounce-2"), ("拍", "No address"), (" ", "empty")],
)
def test_nothing_is_overwritten_or_given_no_address(add, tmp_path, name, says):
    load = add(POUNCE.encode())
    with pytest.raises(CommandError, match=says):
        add(b"Another.", "--name", name)
    assert [path.name for path in (tmp_path / "data" / "sheets").iterdir()] == ["pounce"]
    assert load().text == POUNCE


def test_a_full_disk_leaves_no_part_of_a_sheet(add, tmp_path, monkeypatch):
    def full(*args, **kwargs):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(CommandError, match="No space left"):
        add(POUNCE.encode())
    assert not list((tmp_path / "data" / "sheets").iterdir())
