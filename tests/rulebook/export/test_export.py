"""What an export holds, read as files with nothing of ours running."""

import os
import re
import subprocess
import sys
from codecs import BOM_UTF8
from functools import cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.http import HttpRequest
from selectolax.lexbor import LexborHTMLParser

from rulebook.content.library import library
from rulebook.export.gathering import files_of
from rulebook.views.search import index_for
from rulebook.views.visit import Export, file_for
from tests.support.shelf import POUNCE, shelve

pytestmark = pytest.mark.slow

SITE, ADDRESS = "https://play.example.org", "https://library.example.org/parlour"


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def page_at(path):
    return LexborHTMLParser(path.read_text("utf-8"))


def links_in(path):
    text = path.read_text("utf-8") if path.suffix in (".html", ".css", ".xml") else ""
    if path.suffix == ".css":
        return re.findall(r"url\(([^)]*)\)", text)
    return re.findall(
        r' (?:href|src|action|url|<ref target)="([^"]*)"', text.replace("<ref", " <ref")
    )


@cache
def ids_in(path):
    return set(re.findall(r' (?:xml:)?id="([^"]*)"', path.read_text("utf-8")))


@cache
def walk(folder):
    """Every file that can be reached from index.html, and every link that leaves the folder."""
    reached, waiting, outward = set(), [folder / "index.html"], set()
    while waiting:
        if (path := waiting.pop()) in reached:
            continue
        reached.add(path)
        for link in set(links_in(path)):
            scheme, _, file, query, anchor = urlsplit(link.partition(":~:")[0])  # A text fragment.
            if scheme:
                outward.add(link)
                continue
            target = Path(os.path.normpath(path.parent / file)) if file else path
            assert link, path
            assert not query, (path, link)
            assert target.is_relative_to(folder), (path, link)
            assert target.is_file(), (path, link)
            assert not anchor or anchor in ids_in(target), (path, link)
            waiting.append(target)
    return reached, outward


def test_every_link_and_file_can_be_followed_and_only_sources_and_old_pages_are_unlinked(exported):
    reached, outward = walk(exported)
    unlinked = {path.relative_to(exported).parts[0] for path in files_in(exported).keys() - reached}
    assert unlinked == {"source", "history", "embed"}
    assert "when-jaques" in ids_in(exported / "history" / "snap" / "index.html")
    assert outward <= {source.url for _, source, *_ in library().sources} | {
        link.replace("&", "&amp;")
        for _, _, html, _ in library().sources
        for link in re.findall('href="(http[^"]*)', html)
    }


def test_nothing_is_asked_of_a_host_and_no_form_is_dead(exported):
    for path in exported.rglob("*.html"):
        text = path.read_text("utf-8")
        assert not re.search(
            r'localhost| hx-|type="module"|csrf|(?<!<a )(?:src|<link[^>]*href)="http', text
        ), path
        assert ("<form" in text) == (path == exported / "search" / "index.html")


def test_every_step_of_every_demo_and_reading_is_there_and_each_rule_keeps_its_anchor(exported):
    for game, edition in library().editions.items():
        assert set(edition.passages) <= ids_in(exported / "rules" / game / "index.html")
        assert (exported / "rules" / game / "sheet.txt").read_bytes() == BOM_UTF8 + edition.sheet
        for demo in edition.demos.values():
            last = f"{game}/{demo.slug}/step-{len(demo.record.moves)}.html"
            assert page_at(exported / "demos" / last).css("#result")
            assert links_in(exported / "embed" / last) == [f"../../../demos/{last}"]
            assert (
                exported / f"demos/{game}/{demo.slug}.toml"
            ).read_bytes() == demo.path.read_bytes()
        for reading in edition.readings.values():
            parting = exported / f"rules/{game}/readings/{reading.name}/step-{reading.parting}.html"
            assert page_at(parting).css(".parting.now")


def test_a_page_has_the_sites_own_words(client, exported):
    for url in ("/rules/combination/", "/demos/snap/snap-5/?step=2", "/sources/"):
        site, file = LexborHTMLParser(client.get(url).text), page_at(exported / file_for(url))
        parts = "blockquote, .plain, .line, .bibliography"
        ours, theirs = ([n.text().split() for n in page.css(parts)] for page in (site, file))
        assert ours == theirs != []


def test_every_page_is_searched(exported):
    searched = {file_for(place.url) for place in index_for(HttpRequest()).places}
    pages = {path.relative_to(exported).as_posix() for path in exported.rglob("index.html")}
    # These show what another page has.
    repeats = re.compile(r"embed/|search/|history/")
    assert {page for page in pages - searched if not repeats.match(page)} == set()


def test_the_checksums_are_of_every_other_file_and_all_is_under_32_mb(exported):
    files = files_in(exported)
    lines = files.pop(exported / "SHA256SUMS.txt").decode().splitlines()
    assert set(lines) == {
        f"{sha256(content).hexdigest()}  {path.relative_to(exported).as_posix()}"
        for path, content in files.items()
    }
    assert sum(map(len, files.values())) < 32_000_000
    assert len({str(path).lower() for path in files}) == len(files)  # A memory stick ignores case.


def test_another_export_is_the_same_byte_for_byte_and_shows_progress(exported, tmp_path):
    command = [sys.executable, "manage.py", "export", tmp_path]
    elsewhere = {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "RULEBOOK_SECRET_KEY": "another"}
    run = subprocess.run(command, env=os.environ | elsewhere, capture_output=True, text=True)
    assert (tmp_path / "SHA256SUMS.txt").read_text() == (exported / "SHA256SUMS.txt").read_text()
    assert re.search(r"Drawing: \d+ files", run.stderr)


def test_with_a_site_and_an_address_play_leads_there_and_citations_last(client, db, tmp_path):
    call_command("export", tmp_path, site="play.example.org/", address=f" {ADDRESS}/index.html")
    _, outward = walk(tmp_path)
    to_site = {link.removeprefix(SITE).replace("&amp;", "&") for link in outward if SITE in link}
    assert {"/play/?game=snap", "/try/snap/", "/classroom/", "/rules/snap/ways/"} <= to_site
    one_of_each = {urlsplit(link).path: link for link in sorted(to_site)}.values()
    assert {client.get(link).status_code for link in one_of_each} == {200}
    for link in (link for link in outward if ADDRESS in link):
        assert (tmp_path / urlsplit(link).path.removeprefix("/parlour/")).is_file()
    rules = f"{ADDRESS}/rules/snap/index.html"
    cited = page_at(tmp_path / "rules/snap/index.html").css_first("#citation-snap-5").text()
    assert cited.endswith(f"{rules}#snap-5")
    for file in ("cite.ris", "cite.bib", "edition.xml", "rules.txt"):
        assert rules in (tmp_path / "rules/snap" / file).read_text("utf-8")
    demo = page_at(tmp_path / "demos/snap/snap-5/index.html")
    assert f'src="{ADDRESS}/embed/snap/snap-5/index.html"' in demo.css_first("#snippet").text()


def test_an_added_sheet_has_its_pages_files_and_words(without_demos, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    shelve(tmp_path, text=POUNCE.encode("utf-16-be"))
    files = dict(files_of(Export(address=ADDRESS)))
    assert b'href="rules/pounce/index.html"' in files["index.html"]
    assert b"rules/pounce/index.html#pounce-2" in files["search/index.js"]
    assert b"youngest" in files["rules/pounce/sheet/index.html"]
    assert files["rules/pounce/sheet.txt"] == BOM_UTF8 + POUNCE.encode()
    for name in ("index.html", "cite.ris", "cite.bib", "edition.xml", "rules.txt"):
        assert f"{ADDRESS}/rules/pounce/index.html".encode() in files[f"rules/pounce/{name}"]


@pytest.mark.parametrize("given", ["my site", "javascript:x", "ftp://a.org", "https://a.org/?b=c"])
def test_a_bad_address_is_named_before_any_work(tmp_path, given):
    with pytest.raises(CommandError, match="--address must be"):
        call_command("export", tmp_path / "new", address=given)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("url", "offer"),
    [("/rules/snap/", "Then play the one you prefer"), ("/demos/snap/snap-5/", "record</a><span")],
)
def test_with_no_site_named_nothing_offers_what_only_a_site_can_do(client, exported, url, offer):
    assert offer in client.get(url).text
    assert offer not in (exported / url.strip("/") / "index.html").read_text("utf-8")


def test_every_file_of_words_and_rulings_is_in_the_sources_unchanged(exported, settings):
    content = Path(settings.RULEBOOK_CONTENT)
    for pattern in ("games/**/*.toml", "games/**/*.txt", "pages/*.md"):
        paths = [path for path in content.glob(pattern) if path.parent.name != "scans"]
        assert paths, pattern
        for path in paths:
            copy = exported / "source" / path.relative_to(content)
            assert copy.read_bytes() == path.read_bytes()
