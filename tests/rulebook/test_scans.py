"""Scans, put where the docs say by someone who is no programmer. The pictures are plain colours."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from PIL import Image

from rulebook.content import converted
from rulebook.content.pictures import outcome
from rulebook.content.scans import load_scans
from rulebook.export.gathering import files_of
from rulebook.views.visit import Export
from tests.support.server import MANAGE, site_environment
from tests.support.shelf import POUNCE, shelve_pounce
from tests.support.site import html

LIST = 'credit = "A test <library>"\norder = ["outside.png", "Inside.TIF"]\n'
CHECKED = 'checked_by = "a test, 2026"\n'
PAGES = ["/about/", "/sources/", "/glossary/", "/rules/snap/", "/rules/snap/sheet/"]
PAGES += [f"/rules/snap/{file}" for file in ("edition.xml", "rules.txt", "cite.ris", "cite.bib")]
NONE_HELD = "no scan|not seen the printing|typed copy cannot"
UNCHECKED = "(?:not|Neither transcription has)(?: been)? checked|the transcriber lost"


@pytest.fixture
def conversions(monkeypatch):
    """The names of the pictures converted, in this process, to save starting another for each."""
    names = []

    def run(command, **options):
        names.append(command[-2].name)
        return SimpleNamespace(returncode=0, stdout=json.dumps(outcome(*command[-2:])).encode())

    monkeypatch.setattr(converted, "subprocess", SimpleNamespace(run=run))
    return names


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "scans" / "snap").mkdir(parents=True)
    Image.new("RGB", (1500, 100), "red").save(folder / "outside.png")
    Image.new("RGB", (300, 200), "blue").save(folder / "inside.tif")
    (folder / "scans.toml").write_text(LIST)
    return folder


@pytest.fixture
def scans(folder, conversions, settings, snap_folder, tmp_path):
    """For the tests that need the whole site."""
    settings.DATA_DIR = tmp_path
    return folder


@pytest.fixture
def load(tmp_path):
    def loaded():
        left_out = {}
        return load_scans(tmp_path, {"snap": tmp_path / "own"}, left_out)["snap"], left_out

    return loaded


def names(scans):
    return [picture.original.name for picture in scans.pictures]


def saying(client, pattern):
    return [url for url in PAGES if re.search(pattern, client.get(url).text)]


def picture_at(client, url):
    return Image.open(BytesIO(client.get(url).getvalue()))


def test_with_none_every_page_says_so(client):
    assert saying(client, NONE_HELD) == PAGES
    assert not html(client.get("/rules/snap/sheet/")).all(id="scans")
    assert client.get("/rules/snap/scans/1-small.jpg").status_code == 404


def test_they_stand_beside_their_pages_can_be_enlarged_and_go_into_the_tei(client, scans):
    shown = html(client.get("/rules/snap/sheet/")).one(id="scans")
    assert "A test <library>." in shown.text
    assert [len(row.all("img")) for row in shown.all(css="beside-face")] == [1, 1]
    first, second = (picture_at(client, img["src"]) for img in shown.all("img"))
    assert first.getpixel((0, 0)) == pytest.approx((255, 0, 0), abs=3)
    assert second.getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=3)
    assert first.size == (1200, 80)
    assert picture_at(client, shown.all("a")[0]["href"]).size == (1500, 100)
    for wrong in ("0-small", "3-small", "1-huge", f"1-{'x' * 300}"):
        assert client.get(f"/rules/snap/scans/{wrong}.jpg").status_code == 404

    root = ElementTree.fromstring(client.get("/rules/snap/edition.xml").content)
    graphics = root.findall("{*}facsimile/{*}graphic")
    assert [picture_at(client, each.get("url")).width for each in graphics] == [1500, 300]
    assert "A test <library>" in graphics[0].find("{*}desc").text


def test_an_added_sheet_shows_one_photograph_and_claims_nothing_of_ours(client, scans, tmp_path):
    shelve_pounce(tmp_path)
    (scans.parent / "pounce").mkdir()
    (scans / "inside.tif").rename(scans.parent / "pounce" / "IMG_0001.TIF")
    page = html(client.get("/rules/pounce/sheet/")).one(id="main")
    assert page.one(id="sheet").text.split() == POUNCE.split()
    (shown,) = page.one(id="scans").all("img")
    assert picture_at(client, shown["src"]).size == (300, 200)
    assert not re.search("We infer|reconstruction|dagger|unknown hand|Pictures:", page.text)


def test_a_browser_asks_again_and_keeps_only_the_same_picture(client, scans):
    first, second = (f"/rules/snap/scans/{number}-large.jpg" for number in (1, 2))
    sent = client.get(first, headers={"Accept-Encoding": "gzip"})
    assert (sent["Cache-Control"], sent.get("Content-Encoding")) == ("no-cache", None)
    kept = {"If-None-Match": sent["ETag"]}
    same, other = (client.get(url, headers=kept) for url in (first, second))
    assert (same.status_code, other.status_code) == (304, 200)
    assert sent.getvalue() != other.getvalue()


def test_a_scan_is_not_a_check(client, scans):
    assert saying(client, NONE_HELD) == []
    assert set(saying(client, UNCHECKED)) == set(PAGES) - {"/sources/"}
    assert "for Snap, but not for Combination" in client.get("/about/").text
    assert "no scan" in client.get("/rules/combination/").text
    assert "typed copy cannot" in client.get("/rules/combination/sheet/").text


def test_a_check_has_a_line_of_its_own(client, scans):
    (scans / "scans.toml").write_text(LIST + CHECKED)
    assert saying(client, UNCHECKED) == []
    said = "checked against a scan. Checked by: a test, 2026. Scan: A test <library>."
    assert said in client.get("/rules/snap/cite.ris").text


@pytest.mark.slow
def test_they_go_into_the_export(scans, without_demos):
    (scans / "notes.txt").write_text("A stray file does not stop it.")
    files = dict(files_of(Export()))
    assert Image.open(BytesIO(files["source/games/snap/scans/outside.png"])).size == (1500, 100)
    assert not [name for name in files if "notes.txt" in name]
    assert Image.open(BytesIO(files["rules/snap/scans/2-large.jpg"])).size == (300, 200)
    assert b'url="scans/2-large.jpg"' in files["rules/snap/edition.xml"]
    assert b'src="../../rules/snap/scans/1-small.jpg"' in files["history/snap/index.html"]


def test_the_games_own_folder_will_do(load, folder, conversions, tmp_path):
    (tmp_path / "own").mkdir()
    folder.rename(tmp_path / "own" / "scans")
    assert names(load()[0]) == ["outside.png", "inside.tif"]


def test_with_no_list_they_go_by_name_and_litter_is_passed_over(load, folder, conversions):
    (folder / "scans.toml").unlink()
    (folder / "outside.png").rename(folder / "Page 10.png")
    (folder / "inside.tif").rename(folder / "page 2.tif")
    for where in (folder, folder.parent):
        for name in ("@eaDir", "__MACOSX", "$RECYCLE.BIN", "System Volume Information"):
            (where / name).mkdir()
        for name in ("._a.png", "Thumbs.db", "IMG_1.AAE", "IMG_1.MOV", "a.png:Zone.Identifier"):
            (where / name).touch()
    scans, left_out = load()
    assert (names(scans), scans.credit, left_out) == (["page 2.tif", "Page 10.png"], "", {})


@pytest.mark.parametrize(
    ("file", "content", "named", "says", "shown"),
    [
        ("scans.toml", "credits = 'A'", "scans.toml", "credits", 0),
        ("inside.tif", None, "Inside.TIF", "not in this folder", 1),
        ("scans.toml", LIST.replace("]", ', "outside.PNG"]'), "outside.png", "listed twice", 2),
        ("scans.toml", LIST + 'checked_by = "not yet"', "scans.toml", "a name and a date", 2),
        ("../loose.jpg", "", "../loose.jpg", "go in a folder named", 2),
        ("notes.txt", "", "notes.txt", "not in the order", 2),
        ("outside.png", "words", "outside.png", "not a whole", 1),
    ],
)
def test_what_is_wrong_is_left_out_and_named(
    load, folder, conversions, file, content, named, says, shown
):
    (folder / file).unlink() if content is None else (folder / file).write_text(content)
    scans, left_out = load()
    assert (len(scans.pictures), scans.checked_by) == (shown, "")
    ((path, why),) = left_out.items()
    assert path == (folder / named).resolve()
    assert says in why


def test_names_and_quotes_as_people_type_them_make_no_difference(load, folder, conversions):
    (folder / "scans.toml").unlink()
    (folder / "outside.png").rename(folder / "9.41\N{NARROW NO-BREAK SPACE}AM.png")
    (folder / "Scans.toml.txt").write_text(
        "credit = “The “Town” Museum”\norder = [“9.41 am.png”, “inside.tif”]\n", "utf-8-sig"
    )
    folder.rename(folder.with_name("Snap"))
    folder.parent.rename(folder.parent.with_name("Scans"))
    scans, left_out = load()
    assert (len(scans.pictures), scans.credit, left_out) == (2, "The “Town” Museum", {})


def test_each_is_converted_once_and_not_read_again(load, folder, conversions, monkeypatch):
    with ThreadPoolExecutor(3) as workers:
        first, *others = (each.result() for each in [workers.submit(load) for _ in range(3)])
    assert others == [first, first]
    os.utime(folder / "inside.tif", (1, 1))  # As a copy to another disk would.
    assert load() == first
    monkeypatch.delattr("hashlib.file_digest")
    assert load() == first
    assert conversions == ["outside.png", "inside.tif"]


def test_a_changed_picture_takes_the_place_of_the_old(load, folder, conversions, tmp_path):
    kept, old = load()[0].pictures
    Image.new("RGB", (300, 200), "green").save(folder / "inside.tif")
    same, new = load()[0].pictures
    assert (same, old.folder.exists(), new.folder.exists()) == (kept, False, True)
    for path in folder.iterdir():
        path.unlink()
    load()
    assert not list((tmp_path / "converted-scans").iterdir())


def test_with_nowhere_to_put_them_they_are_named(load, folder, tmp_path):
    (tmp_path / "converted-scans").touch()
    assert ["cannot be converted into" in why for why in load()[1].values()] == [True, True]


def test_a_jpeg_cut_short_is_named_and_leaves_nothing(load, folder, tmp_path):
    (folder / "scans.toml").write_text('order = ["cut.jpg"]')
    Image.effect_noise((200, 200), 60).save(cut := folder / "cut.jpg")
    cut.write_bytes(cut.read_bytes()[:5000])
    assert "cut short" in load()[1][cut]
    assert not list((tmp_path / "converted-scans").iterdir())


@pytest.mark.slow
def test_a_server_that_runs_no_check_converts_at_its_start_but_not_in_itself(folder, tmp_path):
    (folder / "notes.txt").write_text("")
    site = {"env": site_environment(tmp_path), "capture_output": True, "text": True}
    subprocess.run([sys.executable, MANAGE, "migrate", "--skip-checks"], check=True, **site)
    program = "import sys, rulebook.site.wsgi, rulebook.urls; sys.exit('pyvips' in sys.modules)"
    started = subprocess.run([sys.executable, "-c", program], **site)
    assert (started.returncode, started.stderr.count("notes.txt")) == (0, 1)
    assert len(list(tmp_path.glob("converted-scans/*/*.jpg"))) == 4
