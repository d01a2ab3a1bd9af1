"""What release 1.1.0 stored must open and play on in every later version.

That release made these fixtures, through its own pages. Never change them.
"""

import csv
import sqlite3
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest

from rulebook.engine.reader import read_record
from tests.support.player import Player, over_loopback
from tests.support.server import serving
from tests.support.site import html

FIXTURES = Path(__file__).parent.parent / "fixtures" / "database-2"
VISITOR, TEACHER, MERRY_HAT, CLEVER_CLOCK = (digit * 32 for digit in "2345")  # Their cookies.
ROOM = "/class/9KMJ3W/"
CANDLES = {1: "candle", 2: "candle"}
FISH = {1: "fish", 2: "fish", 3: "anchor"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Each test has a game to itself, so their order does not matter."""
    data = tmp_path_factory.mktemp("database-2")
    with closing(sqlite3.connect(data / "games.sqlite3")) as database, database:
        database.executescript((FIXTURES / "games.sql").read_text(encoding="utf-8"))
        database.execute("UPDATE play_savedgame SET updated = datetime('now', '-400 days')")
        database.execute("UPDATE play_schoolclass SET opened = datetime('now', '-400 days')")
    with serving(data) as server:
        yield server


def browser_of(server, cookie):
    player = Player(over_loopback(server.port))
    player.cookies["visitor"] = cookie
    player.ask("/play/")  # For a CSRF token.
    return player


def address_of(number):
    return f"/play/00000000-0000-0000-0000-{number:012}/"


class LeftOpen:
    """A game's page, left open across the upgrade."""

    def __init__(self, server, number, cookie=VISITOR):
        self.player, self.url = browser_of(server, cookie), address_of(number)
        self.show(self.player.ask(self.url))

    def show(self, answer):
        assert answer.status == 200
        self.game = html(answer).one(id="game")

    def press(self, **fields):
        """The release's page sent just these fields. A notice would mean that it was refused."""
        self.show(self.player.ask(self.url, fields, htmx=True))
        assert [notice.text for notice in self.game.all(css="notice")] == []

    @property
    def view(self):
        cards = self.game.all(data_card=True)
        faces = {int(card["data-seat"]): card["data-card"] for card in cards}
        return int(self.game["data-position"]), faces


def test_an_open_race_can_be_won(server):
    page = LeftOpen(server, 1)
    assert page.view == (4, CANDLES)
    page.press(position=4, move="snap")
    assert page.view == (5, CANDLES)
    assert "You snap up the piles" in page.game.text  # Each had turned two.


def test_after_a_good_call_the_verdict_stands_and_the_winner_leads(server):
    page = LeftOpen(server, 2)
    assert page.view == (5, CANDLES)
    assert "You snap up the piles" in page.game.text
    page.press(position=5, move="next")
    assert page.view == (6, {})
    page.press(position=6, move="turn")
    position, faces = page.view
    assert (position, list(faces)) == (7, [1])


def test_after_a_mistake_the_race_for_the_centre_opens_with_no_card_turned(server):
    page, showing = LeftOpen(server, 3), {0: "candle", 2: "candle"}
    assert page.view == (5, showing)
    assert "Your pile goes to the centre" in page.game.text
    page.press(position=5, move="next")
    assert page.view == (6, showing)
    assert "Your pile goes to the centre" not in page.game.text


def test_a_live_call_that_crossed_a_bots_verdict_is_heard(server):
    page = LeftOpen(server, 4)
    assert page.view == (5, CANDLES)
    assert "Ada snaps up the piles" in page.game.text
    page.press(position=4, move="snap", ms=2100)  # Ada took 1.82 s.
    assert page.view == (6, CANDLES)
    assert "Ada snaps up the piles" in page.game.text
    page.press(position=6, move="next")
    position, faces = page.view
    assert (position, list(faces)) == (7, [2])


def test_the_first_winner_of_combination_can_skip_to_the_places(server):
    page = LeftOpen(server, 5)
    assert page.view == (17, {1: "3", 2: "1", 3: "4", 4: "2"})
    assert "You are out first" in page.game.text
    page.press(position=17, move="finish")
    assert "won" in page.game.one(id="result-line").text
    assert "3 right, 0 missed, 0 false" in page.game.one(id="result-line").text


def test_the_slower_of_a_pair_is_heard_during_the_verdict(server):
    page = LeftOpen(server, 6)
    assert page.view == (13, FISH)
    assert "Sun snaps up the piles" in page.game.text
    page.press(position=13, move="snap", seat=2, ms=650)  # Sun took 0.40 s.
    assert page.view == (14, FISH)
    assert "Sun snaps up the piles" in page.game.text
    page.press(position=14, move="next")
    assert page.view == (15, {3: "anchor"})


def test_a_pairs_two_calls_go_to_the_quicker(server):
    page = LeftOpen(server, 7)
    assert page.view == (12, FISH)
    page.press(position=12, move="snap", seat=2, ms=420)
    page.press(position=12, move="snap", ms=460)
    assert page.view == (14, FISH)
    assert "Moon snaps up the piles" in page.game.text


def test_a_finished_pair_has_its_record_and_both_scores(server):
    page = LeftOpen(server, 8)
    stored = read_record((FIXTURES / "finished.toml").read_bytes())
    assert read_record(page.player.ask(f"{page.url}record.toml").text.encode()) == stored
    # Both called on each of five matches, Sun sooner; and Moon once called on nothing.
    assert page.game.one(id="result-line").text == (
        "Snap, deal 2: Sun won after 30 cards. Calls: 5 right, 0 missed, 0 false. "
        "Snap, deal 2: Moon lost after 30 cards. Calls: 5 right, 0 missed, 1 false."
    )
    assert "0.45 s" in page.game.text
    assert "0.70 s" in page.game.text
    last = page.player.ask(f"{page.url}review/?step={len(stored.moves)}")
    assert "That was the last move" in last.text


def test_the_lobby_lists_every_game(server):
    lobby = browser_of(server, VISITOR).ask("/play/").text
    assert [number for number in range(1, 11) if address_of(number) in lobby] == [*range(1, 9)]


def test_the_board_and_the_results_have_every_answer(server):
    def rows(text):
        return list(csv.DictReader(StringIO(text.removeprefix("\ufeff"))))

    teacher = browser_of(server, TEACHER)
    board = html(teacher.ask(f"{ROOM}board/")).text
    assert "1 of 2 finished" in board
    assert "Merry Hat won after 33 cards 5 right, 0 missed, 0 false" in board
    assert "Clever Clock not finished" in board
    released = rows((FIXTURES / "results.csv").read_text(encoding="utf-8"))
    assert rows(teacher.ask(f"{ROOM}results.csv").text) == released


def test_each_pupil_has_their_place_and_a_deal_in_play_goes_on(server):
    assert "Merry Hat" in browser_of(server, MERRY_HAT).ask(ROOM).text
    assert "won after 33 cards" in LeftOpen(server, 9, MERRY_HAT).game.text
    pupil = browser_of(server, CLEVER_CLOCK)
    assert "Clever Clock" in pupil.ask(ROOM).text
    assert pupil.ask(ROOM, {"question": "deal"}).header("Location") == address_of(10)
    page = LeftOpen(server, 10, CLEVER_CLOCK)
    assert page.view == (6, {1: "3", 2: "2", 3: "2", 4: "2"})
    page.press(position=6, move="next")
    assert page.view[0] == 7
