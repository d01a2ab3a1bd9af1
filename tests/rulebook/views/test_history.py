"""The history pages, and the sources that they cite."""

import re
import shutil

import pytest

from rulebook.content.files import ContentError
from rulebook.content.library import edition_of, library
from rulebook.engine import GAMES
from tests.support.site import html


@pytest.fixture
def content(settings, tmp_path):
    for folder in ("games", "pages"):
        shutil.copytree(settings.RULEBOOK_CONTENT / folder, tmp_path / folder)
    settings.RULEBOOK_CONTENT = tmp_path
    return tmp_path


@pytest.mark.parametrize("game", GAMES)
def test_the_time_line_is_in_order_and_every_entry_is_cited(client, game):
    entries = html(client.get(f"/rules/{game}/sheet/")).one(id="time-line").all("li")
    assert [entry["id"] for entry in entries] == [entry.id for entry in edition_of(game).time_line]
    assert all(entry.all(css="cite") for entry in entries)
    years = re.findall(r"\d{4}", " ".join(entry.one(css="when").text for entry in entries))
    assert years == sorted(years)


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_has_only_a_date_that_it_prints(client, game):
    entry = html(client.get(f"/rules/{game}/sheet/")).one(css="this-sheet")
    printed = re.findall(r"\d{4}", edition_of(game).sheet.decode())
    assert entry.one(css="when").text == max(printed, default="No date")


def test_a_game_needs_no_time_line(client, content):
    (content / "games/snap/time-line.toml").unlink()
    assert not html(client.get("/rules/snap/sheet/")).all(id="time-line")


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        ("games/snap/time-line.toml", " [@spear]", "", "cite a source"),
        ("games/snap/time-line.toml", '"Spear"', '"Jaques"', "two entries have this title"),
        ("pages/bibliography.toml", 'title = "Snap"', 'title = "Grab"', "not in the text"),
    ],
)
def test_a_mistake_names_its_file(content, file, old, new, says):
    path = content / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(ContentError, match=says) as error:
        library()
    assert error.value.path == path


def test_every_cell_of_the_table_carries_its_edition_for_a_phone(client):
    table = html(client.get("/rules/snap/sheet/")).one("table")
    editions = [head.text.split(" [")[0] for head in table.all("th", scope="col")[1:]]
    for row in table.one("tbody").all("tr"):
        assert row.one("th", scope="row").text
        assert [cell["data-label"] for cell in row.all("td")] == editions


@pytest.mark.parametrize("url", ["/rules/snap/sheet/", "/rules/combination/sheet/", "/rules/snap/"])
def test_a_citation_has_the_number_of_its_source(client, url):
    sources = html(client.get("/sources/"))
    citations = html(client.get(url)).all("a", css="cite")
    assert citations
    for citation in citations:
        listed = sources.one("li", id=citation["href"].partition("#")[2])
        assert citation.text == f"[{listed['value']}]"
        assert ("partial" in citation["class"]) == ("†" in listed.text)


def test_each_source_is_under_its_subject_and_linked_by_its_title(client):
    page = html(client.get("/sources/")).one("main")
    subjects = {section.one("h2").text: section for section in page.all("section")}
    for _, source, *_ in library().sources:
        listed = subjects[source.subject].one("li", id=source.id)
        if source.url:
            assert listed.one("a", href=source.url).text == source.title.replace("'", "’")
    assert "http" not in page.text
