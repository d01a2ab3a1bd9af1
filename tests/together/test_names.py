"""A name is whole and in its place, in any script; what keeps it there stays on the page."""

import re
from io import StringIO

import pytest
from django.core.management import call_command

from rulebook.engine.reader import read_record
from rulebook.text.names import shortened
from tests.support.site import html
from tests.together.people import LAST_CARDS, gather, start

pytestmark = pytest.mark.django_db
DANA, ALI = "דנה", "علی\u200cرضا"
ASTRONAUT = "👩\u200d🚀"


def assert_isolated(answer):
    page = answer.content.decode()
    assert DANA in page
    loose = re.sub("\u2068.*?\u2069|<bdi>.*?</bdi>|<[^<>]*>", "", page)
    assert not re.findall(f".*(?:{DANA}|{ALI}).*", loose)


def test_right_to_left_names_are_isolated_on_pages_and_nowhere_else(clock, tmp_path):
    people = dana, ali = gather(DANA, ALI)
    assert_isolated(dana.reload().answer)
    start(people, LAST_CARDS)
    assert_isolated(ali.reload().answer)
    clock.wait(700)
    dana.press("snap", ms=600)
    assert_isolated(ali.press("snap"))
    for url in (ali.copy, f"{ali.copy}review/", "/play/"):
        assert_isolated(ali.client.get(url))
    record = ali.client.get(f"{ali.copy}record.toml").content
    assert read_record(record).names == (DANA, ALI)
    (path := tmp_path / "game.toml").write_bytes(record)
    call_command("replay", path, "--json", stdout=(out := StringIO()))
    assert '"winners"' in out.getvalue()
    assert not re.search(r"\\u206[89]|[\u2068\u2069]", out.getvalue())


def test_the_workbench_keeps_names_whole(client):
    names = [DANA, ALI, f"{ASTRONAUT} \U0001fa77"]
    answer = client.get("/try/snap/", {"name": names, "seat": ["key"] * 3, "moves": "1 turn"})
    assert_isolated(answer)
    assert [box["value"] for box in html(answer).all("input", dir="auto")] == names
    assert "%E2%81%A8" not in answer.content.decode()  # No link has an isolating mark.


def test_no_browser_cuts_a_name_and_too_many_accents_are_refused(client):
    page = html(client.post("/table/", {"game": "snap", "name": "x" + "\u0301" * 60}))
    assert "too many emoji or accents" in page.text
    assert "maxlength" not in page.one("input", name="name").attributes


def test_a_name_too_long_for_a_record_is_cut_between_letters():
    assert shortened("x" + ASTRONAUT * 20) == "x" + ASTRONAUT * 19
