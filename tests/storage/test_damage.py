"""A damaged game is rebuilt from its moves, or says so. It takes no other page with it."""

import pytest
from django.db import OperationalError, connection
from django.db.models.functions import Substr

from play.models import Leaf, SavedGame
from play.storage.formats import LEAF_MOVES
from play.storage.opening import open_game
from tests.storage.test_saved_games import long_record
from tests.support.site import html

MOVES = 2 * LEAF_MOVES + 6


def cut_short(model, column):
    model.objects.update(**{column: Substr(column, 1, 9)})


@pytest.fixture
def review(guest):
    return guest.bring(long_record(MOVES).to_toml()).redirect_chain[-1][0]


@pytest.mark.parametrize("room", [True, False], ids=["", "on a full disk"])
@pytest.mark.parametrize(
    ("model", "column"),
    [(Leaf, "table"), (SavedGame, "snapshot"), (SavedGame, "tally"), (SavedGame, "moments")],
)
def test_what_the_moves_can_rebuild_is_rebuilt(guest, review, monkeypatch, model, column, room):
    def full(*args, **kwargs):
        raise OperationalError("database or disk is full")

    step = f"{review}?step={LEAF_MOVES + 3}"
    before = guest.open(step).one("main").text
    model.objects.update(**{column: "{"})
    if not room:
        monkeypatch.setattr("django.db.models.QuerySet.update", full)
    assert guest.open(step).one("main").text == before
    assert model.objects.filter(**{column: "{"}).exists() != room


def test_a_lost_tally_is_counted_again_from_the_moves(guest):
    guest.sit(long_record(MOVES))
    cut_short(SavedGame, "tally")
    assert open_game(guest.saved).sitting.tally.cards == MOVES


@pytest.mark.parametrize(
    ("model", "column"), [(Leaf, "moves"), *((SavedGame, c) for c in ("options", "start", "tail"))]
)
def test_what_they_cannot_says_so_gives_its_record_and_can_be_deleted(guest, review, model, column):
    cut_short(model, column)
    guest.start()
    assert len(html(guest.client.get("/play/")).one(css="saved").all("li")) == 2
    page = guest.open(f"{review}?step=40").one("main")
    assert "cannot be replayed" in page.text
    assert "1 turn" in guest.client.get(page.all("a")[0]["href"]).text
    guest.client.post(page.one("form")["action"])
    assert [saved.uploaded for saved in SavedGame.objects.all()] == [False]


def test_bytes_that_are_not_text_harm_only_their_own_game(guest):
    guest.start()
    with connection.cursor() as cursor:
        broken = "CAST(x'7bff' AS TEXT)" if connection.vendor == "sqlite" else "'{'"
        cursor.execute(f"UPDATE play_savedgame SET options = {broken}")
    assert "This game is damaged" in guest.client.get("/play/").text
