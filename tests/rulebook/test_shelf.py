"""Sheets that a keeper adds. Every one here is made up."""

import re
from xml.etree import ElementTree

import pytest
from django.test import override_settings

from rulebook.content.files import Cut
from rulebook.content.library import library
from rulebook.content.sheet import cut_sheet, sheet_words, unwrapped
from tests.support.shelf import POUNCE, POUNCE_NOTES, POUNCE_TOML, shelve, shelve_pounce
from tests.support.site import html

TEI = "{http://www.tei-c.org/ns/1.0}"
AWKWARD = "<script>alert(1)</script> {{ 7 }} [ed.] \\n & 2 * 3 * 4, a card* and a pile*. שלום."
FILES = ("", "sheet/", "edition.xml", "rules.txt", "cite.ris", "cite.bib")
PLAY = "demos/{}/ demos/{}/a/ learn/{}/ play/?game={} table/?game={} try/{}/ puzzles/{}/ print/{}/"
CUT = '[[cuts]]\nid = "{}"\nopens = "{}"\n'
BROKEN = {
    "empty": ({"text": " \n"}, "sheet.txt", "it is empty"),
    "binary": ({"text": b"PK\3\4\0\0\0word"}, "sheet.txt", "not plain text"),
    "latin": ({"text": b"Caf\xe9 rules"}, "sheet.txt", "Save it as UTF-8"),
    "no-text": ({"text": None, "toml": 'name = "A"'}, "sheet.txt", "cannot be read"),
    "not-toml": ({"toml": "name = Pounce"}, "sheet.toml", "not valid TOML"),
    "lost-cut": ({"toml": CUT.format("a", "Nowhere")}, "sheet.toml", "does not go on"),
    "taken-id": ({"toml": CUT.format("main", "THE")}, "sheet.toml", "place with that id"),
    "alone": ({"toml": CUT.format("a", "THE") + "resumes = true"}, "sheet.toml", "it resumes"),
    "no-such": ({"toml": '[clauses]\nx = ["A"]'}, "sheet.toml", 'no cut has the id "x"'),
    "snap": ({}, "", "already at /rules/snap/"),
}
ASTRAY = {
    f'auther = "A"\nbeside = "whist"\n{CUT.format("a", "THE")}rul = "snap-1"': (
        'Did you mean "author"? "rul": there is no such key here. Did you mean "rule"? beside: we'
    ),
    'beside = "whist"': 'no game "whist"',
    'beside = "snap"\nway = "hoyle"': 'no book "hoyle"',
    f'beside = "snap"\n{CUT.format("a", "THE")}rule = "snap-12"': 'no rule or clause "snap-12"',
    f'{CUT.format("a", "THE")}rule = "snap-1"': "needs its game",
}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """One data folder for all, since each costs a reading of the whole library."""
    data = tmp_path_factory.mktemp("data")
    pounce = shelve_pounce(data)
    for litter in (pounce.parent / ".DS_Store", pounce / "Thumbs.db", pounce / "notes" / "a.md~"):
        litter.write_bytes(b"\0")
    shelve(data, "Bare Sheet")
    shelve(
        data,
        "1-awkward",
        f"1. {AWKWARD}\n\n2. Feed\x0c the cat,\nand go.\n",
        f"name = 'Awkward'\ntitle = '{AWKWARD}'\nyear = 'c. 1890'\nnumber = 3",
        {
            "1-awkward-1": f"# Main\n\n{AWKWARD}\n\n[X](/no/) [S](/rules/snap/) [G](/glossary/)",
            "1-awkward-2": b"\xe9 is Latin-1",
            "rule-3": "No such passage.",
        },
    )
    saved = data / "sheets" / "SAVED"
    (saved / "Notes").mkdir(parents=True)
    curly = re.sub('"(.*?)"', r"“\1”", POUNCE_TOML.replace("pounce-", "saved-"))
    for name, text, encoding in (
        ("SHEET.TXT", POUNCE, "utf-16"),
        ("Sheet.toml.txt", curly.replace("year = 1901\n", "") + "year = 1901\n", "utf-8-sig"),
        ("Notes/Saved-1.md.txt", POUNCE_NOTES["pounce-1"], "utf-16"),
    ):
        (saved / name).write_text(text, encoding, newline="\r\n")
    for slug, (files, _, _) in BROKEN.items():
        shelve(data, slug, **files)
    for number, toml in enumerate(ASTRAY):
        shelve(data, f"astray-{number}", toml=toml)
    for number in range(10):
        toml = f'beside = "snap"\n{CUT.format("all", "Book")}rule = "snap-9"'
        shelve(data, f"book-{number}", f"Book {number} says so.", toml)
    return data


@pytest.fixture(autouse=True)
def shelved(data):
    with override_settings(DATA_DIR=data):
        yield


def test_the_home_page_lists_them_and_its_links_do_not_grow(client):
    home = html(client.get("/"))
    listed = [link["href"] for link in home.one(id="shelf").all("a")]
    assert listed == [sheet.url for sheet in library().added]
    assert {"/rules/pounce/", "/rules/bare-sheet/"} < set(listed)
    assert len(home.one(id="shelf").one("details").all("a")) == len(listed) - 6
    assert home.one("nav", aria_label="Site").text == "Snap Combination Play Teach"


@pytest.mark.parametrize("slug", ["pounce", "bare-sheet", "saved"])
def test_every_word_is_on_the_page_in_order(client, slug):
    page = html(client.get(f"/rules/{slug}/"))
    assert (
        " ".join(w.text for w in page.all(css="words")).split() == POUNCE.replace("*", "").split()
    )
    cited = page.one(id=f"citation-{slug}-3").text
    assert "rule 3: “3. Whoever cries amiss pays one card to each player.”" in cited
    assert cited.endswith(f"/rules/{slug}/#{slug}-3")


def test_only_a_title_that_the_keeper_gave_is_shown(client):
    for slug, shown in (("bare-sheet", []), ("pounce", ["Title", "Rule 1 The deal"])):
        passages = html(client.get(f"/rules/{slug}/")).all(css="passage")
        assert [p.one("h2").text for p in passages if not p.all("h2", css="unseen")] == shown


def test_notes_hang_on_their_passage_or_clause(client):
    page = html(client.get("/rules/pounce/"))
    note = page.one(id="pounce-1").one(css="note")
    assert note.text.startswith("Note by A made-up collector The youngest begins")
    assert page.one(id="pounce-2b").text == "cry Pounce!"
    assert "A cat’s word." in page.one(id="pounce-2b-note").text
    assert not page.one(id="pounce-3").all(css="note")


@pytest.mark.parametrize("file", FILES)
def test_nothing_of_theirs_is_credited_to_us(client, file):
    text = client.get(f"/rules/pounce/{file}").text
    assert "A made-up collector" in text
    assert "From a transcription by A made-up typist." in text
    assert not re.search(r"\bmodel|\bAI\b|unknown hand|are ours\. *<|our note|the editors", text)


def test_with_no_name_given_the_notes_are_the_keepers(client):
    assert "with notes by whoever keeps this copy" in client.get("/rules/1-awkward/cite.ris").text
    assert "notes by" not in client.get("/rules/bare-sheet/cite.ris").text


def test_it_says_that_it_cannot_be_played_and_has_no_dead_link(client, db):
    page = html(client.get("/rules/pounce/"))
    assert "cannot be played" in page.one(css="title-page").text
    assert page.one(css="tabs").text == "Pounce Rules The sheet"
    for link in {link["href"] for link in page.one("main").all("a")}:
        address, _, anchor = link.partition("#")
        answer = client.get(address or "/rules/pounce/")
        assert answer.status_code == 200, link
        assert not anchor or f'id="{anchor}"' in answer.text, link


@pytest.mark.parametrize("address", PLAY.split())
def test_a_page_of_play_points_to_its_rules(client, db, address):
    answer = client.get(f"/{address.format('pounce')}")
    assert answer.status_code == 404
    assert "cannot be played" in html(answer).one(css="lead").text
    assert html(answer).one("a", css="primary")["href"] == "/rules/pounce/"


def test_text_stays_text(client):
    page = html(client.get("/rules/1-awkward/"))
    assert page.one(id="1-awkward-1").one(css="words").text == f"1. {AWKWARD}"
    assert "<script>alert(1)</script> {{ 7 }} [ed.]" in page.one(css="note").text
    assert not page.one("main").all("script") + page.all(css="ed")
    assert page.one(id="main").tag == "main"
    tei = ElementTree.fromstring(client.get("/rules/1-awkward/edition.xml").content)
    assert tei.find(f".//{TEI}seg").text == f"1. {AWKWARD}"
    assert tei.find(f".//{TEI}back//{TEI}note").get("target") == "#_1-awkward-1"
    assert f"TI  - {AWKWARD}\r\n" in client.get("/rules/1-awkward/cite.ris").text
    bibtex = client.get("/rules/1-awkward/cite.bib").text
    assert r"\textless{}script\textgreater{}" in bibtex
    assert r"[ed.] \textbackslash{}n \&" in bibtex


@pytest.mark.parametrize(
    "words", ["2 * 3 * 4", "* * *", "a card* and a pile*", "**so**", "*A\n\nb*"]
)
def test_a_stray_asterisk_stays(words):
    assert sheet_words(words) == words


def test_only_the_line_breaks_that_fitted_prose_to_a_width_are_dropped():
    prose = "The dealer gives each player one card at a time, beginning with\nAda, and so on"
    assert unwrapped(prose) == prose.replace("\n", " ")
    long_verse = "The dealer deals the cards around, and all the children stare,\n" * 3
    for kept in (
        "Turn a card,\nand turn again;\nCry aloud",
        long_verse,
        f"{prose[:63]}\n(a) one\n(b) two",
    ):
        assert unwrapped(kept) == kept


def test_a_cut_is_found_whatever_its_spaces_and_quote_marks():
    cuts = [Cut(id="a", opens="Deal."), Cut(id="b", opens="Cry 'Pounce' now")]
    assert cut_sheet("Deal. Cry\xa0‘Pounce’\nnow.", cuts)[1].words == "Cry\xa0‘Pounce’\nnow."


def test_files_as_people_save_them_read_the_same(client, data):
    clean, saved = library().sheets["pounce"], library().sheets["saved"]
    assert (saved.text, saved.citation, saved.way) == (POUNCE, clean.citation, clean.way)
    assert saved.rules["saved-1"].plain == clean.rules["pounce-1"].plain
    served = client.get("/rules/saved/sheet.txt")
    assert served.content == (data / "sheets" / "SAVED" / "SHEET.TXT").read_bytes()
    assert served.text == POUNCE.replace("\n", "\r\n")


@pytest.mark.parametrize("slug", BROKEN)
def test_a_broken_sheet_is_left_out_and_named(data, slug):
    _, file, why = BROKEN[slug]
    assert why in library().left_out[data / "sheets" / slug / file]
    assert slug not in [sheet.slug for sheet in library().added]


def test_a_broken_note_or_link_is_left_out_and_named(client, data):
    notes, named = data / "sheets" / "1-awkward" / "notes", library().left_out
    assert "Save it as UTF-8" in named[notes / "1-awkward-2.md"]
    assert "such as 1-awkward-2.md" in named[notes / "rule-3.md"]
    assert '"/no/"' in named[notes / "1-awkward-1.md"]
    note = html(client.get("/rules/1-awkward/")).one(css="note")
    assert [link.text for link in note.all("a", href=True)] == ["S", "G"]
    assert len(named) == len(BROKEN) + len(ASTRAY) + 3  # So litter is not.


@pytest.mark.parametrize(("number", "why"), list(enumerate(ASTRAY.values())))
def test_an_unknown_game_rule_or_way_is_named(data, number, why):
    said = library().left_out[data / "sheets" / f"astray-{number}" / "sheet.toml"]
    assert why in said
    assert said.endswith("The sheet is still shown.")
    assert f"astray-{number}" in library().sheets


def test_another_books_words_hang_on_our_rule(client):
    snap = html(client.get("/rules/snap/"))
    for clause in ("snap-5d", "snap-6a"):
        gloss = snap.one(id=f"{clause}-note")
        theirs = gloss.all(css="quote")[0]
        assert theirs.one("blockquote").text == (
            "2. When two cards agree, cry Pounce! and take both heaps."
        )
        assert theirs.one("figcaption").text == (
            "A. Nobody, The Game of Pounce (Nowhere: Made-Up Press, 1901), rule 2. "
            "Added by whoever keeps this copy."
        )
        assert theirs.one("a")["href"] == "/rules/pounce/#pounce-2"
        assert gloss.one(id=f"{clause}-beside-pounce").one("h4").text == "Pounce, in its own words."
    assert not snap.one(id="snap-5c-note").all(css="quote")
    ours = html(client.get("/rules/pounce/")).one(id="pounce-1").one(css="quote")
    words = library().editions["snap"].rules["snap-2"].words
    assert ours.one("blockquote").text == words.replace("*", "")
    assert ours.one("a")["href"] == "/rules/snap/#snap-2a-beside-pounce"
    assert snap.one(id="snap-6").one(href="#snap-6a-beside-pounce").text.startswith("As Pounce")
    assert snap.one(id="snap-9").all("a", css="small")[0].text.endswith("has it, and 9 more")
    cited = html(client.get("/rules/pounce/")).one(id="cite-pounce-2").text
    assert "cry Pounce! and" in cited
    ten = snap.one(id="snap-9a-note")
    assert len(ten.all(css="quote")) == 10
    assert len(ten.all("details")[0].all(css="quote")) == 8


def test_a_folder_among_the_games_with_no_engine_is_served(client, snap_folder):
    (folder := snap_folder.parent / "old-maid").mkdir()
    (folder / "sheet.txt").write_text(POUNCE)
    assert html(client.get("/rules/old-maid/")).all(id="old-maid-2")
