"""What release 1.2.0 stored must open, whole, in every later version.

That release made these fixtures, through its own pages. Never change them.
"""

import csv
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rulebook.engine.reader import read_record
from tests.support.player import Player, over_loopback
from tests.support.server import serving
from tests.support.site import html

FIXTURES = Path(__file__).parent.parent / "fixtures" / "database-3"
BROWSERS = json.loads((FIXTURES / "browsers.json").read_text(encoding="utf-8"))
AT = BROWSERS["addresses"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Each test has a game to itself, so their order does not matter."""
    data = tmp_path_factory.mktemp("database-3")
    with closing(sqlite3.connect(data / "games.sqlite3")) as database, database:
        database.executescript((FIXTURES / "games.sql").read_text(encoding="utf-8"))
        database.execute("UPDATE play_sharedtable SET used = datetime()")  # An idle one is cleared.
    with serving(data, RULEBOOK_SECRET_KEY="database-3-" * 5) as server:
        yield server


def browser_of(server, name):
    player = Player(over_loopback(server.port))
    player.cookies.load(BROWSERS["cookies"].get(name, {}))
    player.ask("/play/")  # For a CSRF token.
    return player


def at_game(server, game, name="player"):
    player = browser_of(server, name)
    player.open(AT[game])
    return player


def faces(player):
    cards = html(player.ask(player.url)).all(data_card=True)
    return {int(card["data-seat"]): card["data-card"] for card in cards}


def test_every_game_is_listed(server):
    lobby = browser_of(server, "player").ask("/play/").text
    games = ("won", "won-live", "match", "combination", "pair", "pair-finished", "upload")
    assert [game for game in games if AT[game] not in lobby] == []


@pytest.mark.parametrize(
    ("game", "says"),
    [
        ("won", "won after 44 cards. Calls: 5 right, 0 missed, 0 false."),
        ("won-live", "won after 42 cards. Calls: 5 right, 0 missed, 0 false."),
        ("pair-finished", "Moon lost after 44 cards. Calls: 0 right, 5 missed, 0 false."),
    ],
)
def test_a_finished_game_has_its_result_and_review(server, game, says):
    player = browser_of(server, "player")
    assert says in html(player.ask(AT[game])).text + html(player.ask(f"{AT[game]}review/")).text
    assert player.ask(f"{AT[game]}review/?step=40").status == 200


def test_a_record_is_as_the_release_wrote_it(server):
    served = browser_of(server, "player").ask(f"{AT['won']}record.toml").text
    assert read_record(served.encode()) == read_record((FIXTURES / "finished.toml").read_bytes())


def test_a_match_in_play_can_be_won(server):
    player = at_game(server, "match")
    assert faces(player) == {1: "fish", 2: "fish"}
    assert "hand 13" in html(player.press("snap")).text  # Eleven, and both fish.


def test_combination_goes_on(server):
    player = at_game(server, "combination")
    assert faces(player) == {1: "3", 2: "3", 3: "4", 4: "2"}
    player.press()
    assert player.position == 7


def test_a_pair_keeps_its_pack_and_its_books_rules(server):
    player = at_game(server, "pair")
    assert faces(player) == {1: "ad", 2: "ah"}
    assert "if any two match" in player.page
    player.ask(player.url, {"position": "2", "move": "snap", "seat": "2", "ms": "400"}, htmx=True)
    player.ask(player.url, {"position": "3", "move": "listen"}, htmx=True)  # Nobody ties with it.
    assert "Moon snaps" in html(player.ask(player.url)).text


def test_an_upload_has_its_words(server):
    player = browser_of(server, "player")
    page = html(player.ask(f"{AT['upload']}?step=2")).text
    assert [words for words in ("Sunday tea", "Zoë", "Two bells.") if words not in page] == []
    assert "# Granny" in player.ask(f"/replay/?edit={AT['upload'].split('/')[2]}").text


def test_the_ladder_the_stars_and_the_quickest_call_carry_over(server):
    welcome = html(browser_of(server, "player").ask("/")).one(id="welcome").text
    assert "Ladder 2 of 8" in welcome  # Gentle by turns, and steady live.
    assert "Stars 2 of 24" in welcome  # The first stage, after one slip.
    assert "Quickest call 0.31 s" in welcome


def test_a_class_is_in_mid_lesson_with_its_results(server):
    teacher = browser_of(server, "teacher")
    assert "1 of 2 finished" in html(teacher.ask(f"{AT['class']}board/")).text
    released = (FIXTURES / "results.csv").read_text(encoding="utf-8")
    now = teacher.ask(f"{AT['class']}results.csv").text
    assert list(csv.reader(now.splitlines())) == list(csv.reader(released.splitlines()))
    page = browser_of(server, "second_pupil").ask(AT["class"]).text
    assert "Cheery Bell" in page
    assert re.findall(r'name="question" value="\D*(\d)"', page) == ["3"]  # Two are answered.
    assert faces(at_game(server, "pupil", "second_pupil")) == {1: "2", 2: "4", 3: "1"}


def test_the_boards_private_link_still_opens_it(server):
    laptop = browser_of(server, "a new laptop")
    board = laptop.ask(laptop.ask(AT["private-link"]).header("Location"))
    assert "Kind Clock" in html(board).text


def test_a_shout_held_at_a_shared_table_wins_its_race(server):
    """Nan called Snap on two bells, and the server stopped before it had heard from Tom."""
    nan, tom = (browser_of(server, name) for name in ("nan", "tom"))
    for person in (nan, tom):
        person.ask(f"{AT['table']}poll/?seen=5&race=2&silent=900", htmx=True)
    assert "Nan snaps up the piles" in html(tom.ask(AT["table"])).text
    assert "Nan" in html(tom.ask(f"{AT['copy']}review/")).text  # Their first game.
