"""An added sheet in search, on its book's page, and in `check`. Every one here is made up."""

import pytest
from django.core.management import call_command
from django.test import override_settings

from rulebook.display.search import MOST_ADDED
from tests.support.shelf import POUNCE, POUNCE_NOTES, POUNCE_TOML, shelve
from tests.support.site import html

LINKS = "[Gone](/rules/gone/), [a](/rules/snap/#snap-99), [b](#pounce-1), [c](/rules/snap/#cite)"


@pytest.fixture(scope="module", autouse=True)
def data(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    toml = POUNCE_TOML.replace('"3. Whoever"', '"3. Whoever"\nrule = "snap-8"')
    shelve(data, toml=toml, notes=POUNCE_NOTES | {"pounce-3": LINKS})
    shelve(data, "tiddly", "".join(f"{n}. Wink <b>{n}</b> cards.\n" for n in range(1, 31)))
    shelve(data, "broken", "")
    with override_settings(DATA_DIR=data):
        yield data


@pytest.fixture
def hits(client):
    def hits(words, section="added", **more):
        found = html(client.get("/search/", {"q": words, **more})).one(id=f"in-{section}")
        return [
            (hit.all(css="small")[0].text, hit.one("a")["href"]) for hit in found.all(css="hit")
        ]

    return hits


def test_search_says_whose_the_words_are(hits):
    assert hits("amiss") == [("Added sheet · Pounce", "/rules/pounce/#pounce-3")]
    assert hits("cry heaps") == [("Added sheet · Pounce", "/rules/pounce/#pounce-2b")]
    assert hits("nursery youngest") == [
        ("Note by A made-up collector · Pounce", "/rules/pounce/#pounce-1")
    ]
    assert [kind.split()[0] for kind, _ in hits("youngest")] == ["Added", "Note"]
    for words in ("amiss", "tiddly"):
        assert not hits(words, "sheets") + hits(words, "ours")


def test_a_sheets_name_narrows_a_search(hits):
    assert hits("tiddly rule 2") == [("Added sheet · tiddly", "/rules/tiddly/#tiddly-2")]
    assert hits("pounce amiss") == hits("amiss")


def test_a_sheets_name_finds_the_sheet_and_no_empty_section(client, hits):
    assert hits("tiddly") == [("Added to this copy", "/rules/tiddly/")]
    page = html(client.get("/search/?q=tiddly"))
    assert page.one(id="outcome").text == "Found 1 in the added sheets."
    assert len(page.one(id="results").all("section", hidden=True)) == 2


def test_ours_come_first_and_the_added_are_few_until_all_are_asked_for(client, hits):
    page = client.get("/search/?q=cards").text
    assert page.index('id="in-sheets"') < page.index('id="in-ours"') < page.index('id="in-added"')
    assert "Show all 33" in page  # Three rules of Pounce, and thirty of the other.
    assert "<b>" not in page.partition('id="in-added"')[2]
    assert (len(hits("cards")), len(hits("cards", all="1"))) == (MOST_ADDED, 33)


def test_the_index_names_each_added_sheet_once(client):
    entry = html(client.get("/search/w/")).one(id="wink")
    assert [link["href"] for link in entry.all("a")] == ["/rules/tiddly/#tiddly-1"]


def test_a_books_page_has_its_own_words_verbatim_and_cited(client):
    page = html(client.get("/rules/snap/ways/cassell/"))
    own = page.one(id="own-words")
    quoted = " ".join(quote.text for quote in own.all("blockquote"))
    assert "".join(quoted.split()) == "".join(POUNCE.replace("*", "").split())
    assert "A. Nobody, The Game of Pounce (Nowhere: Made-Up Press, 1901)" in own.text
    assert "Pounce, rule 2" in page.one(id="differences").text
    assert "Pounce" not in client.get("/rules/snap/ways/bradley/").text


def test_check_names_what_is_left_out_and_each_dead_link_without_failing(capsys):
    call_command("check")
    said = capsys.readouterr().err.replace("\\", "/")
    assert "broken/sheet.txt: (rulebook.W002) it is empty" in said
    assert '"/rules/gone/"' in said
    assert "pounce-3.md: (rulebook.W002) dead link /rules/snap/#snap-99" in said
    assert "3 issues" in said
