"""The workbench, through its address and its buttons."""

from urllib.parse import urlsplit

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from play.models import SavedGame
from play.workbench.screen import TOOLS
from rulebook.engine import GAMES
from rulebook.engine.reader import read_record
from tests.support.site import HTMX, html
from tests.support.tables import snap, with_moves

BELLS = "/try/snap/?seat=bell,key/fish&seat=bell,hat&centre=hat&moves=1+turn,2+turn"


def faces(page):
    return {int(card["data-seat"]): card["data-card"] for card in page.all(data_card=True)}


def submit(client, form, **pressed):
    fields = {}
    for field in form.all("input", type="hidden"):
        fields.setdefault(field["name"], []).append(field["value"])
    return getattr(client, form["method"])(form["action"], fields | pressed, follow=True)


def do(client, url, *deeds):
    page = html(client.get(url))
    for deed in deeds:
        page = html(submit(client, page.one("form", "bench"), do=deed))
    return page


def link(page):
    return page.one(id="link").text.removeprefix("http://testserver")


def test_any_seat_may_move_and_nothing_is_stored(client):
    """With no `db` fixture, any query would fail."""
    page = do(client, BELLS, "move 2 snap")
    assert "Seat 2 takes the matching piles: 3 cards" in page.text
    assert "The one who speaks first" in page.text
    assert link(page) == f"{BELLS},2+snap"
    assert not client.cookies


def test_a_refused_move_says_why_and_another_takes_its_place(client):
    assert "Not allowed. It is Seat 1’s turn" in do(client, BELLS, "move 2 turn").text
    assert link(do(client, BELLS, "move 2 turn", "move 1 turn")) == f"{BELLS},1+turn"
    assert link(do(client, BELLS, "step 1", "move 1 snap")).endswith("moves=1+turn,1+snap")


def test_laying_cards_starts_from_the_table_on_view(client):
    page = do(client, BELLS, "seat", "put 3 pile", "take centre 0", "turn 3", "unseat 1")
    assert link(page) == "/try/snap/?seat=hat/bell&seat=/anchor&turn=2"


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("seat=key&seat=", "Seat 1 has taken all the cards"),
        ("seat=key&seat=hat&moves=1+turn", "The game is over. rule 7 No match can ever come"),
        ("seat=&seat=", "no cards on the table"),
    ],
)
def test_a_table_that_is_won_blocked_or_bare_says_so(client, query, says):
    page = html(client.get(f"/try/snap/?{query}"))
    assert says in page.text
    assert "Play on from here" not in page.text


def test_it_names_just_the_readings_that_would_change_the_move_and_shows_both_ways(client):
    called = f"{BELLS},2+snap"
    assert [b["value"] for b in html(client.get(called)).all(name="both")] == ["lead"]
    a, b = html(client.get(f"{called}&both=lead")).all(css="table")
    assert [side.one(css="is-next")["data-place"] for side in (a, b)] == ["2", "1"]
    assert not html(client.get(BELLS)).all(name="both")


def test_a_bad_address_names_each_fault_and_keeps_the_rest(client):
    page = html(client.get(f"{BELLS.replace('key', 'cat')},9&turn=7&lead=me&callers=Anyone"))
    for fault in ('unknown card "cat"', "turn: it must", 'unknown value "me"', "move 3"):
        assert fault in page.one(css="errorlist").text
    assert link(page) == BELLS.replace(",key", "").replace("&moves", "&callers=anyone&moves")


class TestWhatUsuallyHappens:
    @pytest.fixture(autouse=True)
    def one_game_a_request(self, monkeypatch):
        monkeypatch.setattr("play.workbench.views.WORK_SECONDS", 0)
        monkeypatch.setattr("play.workbench.views.BATCH", 2)

    def test_the_work_is_bounded_and_more_games_are_added(self, client):
        page, progress = html(client.get(f"{BELLS}&tool=usually")), []
        for pressed in ("table", "go-on", "more", "go-on"):
            page = html(submit(client, page.one(id="odds"), usually=pressed))
            progress.append(page.one(id="odds").one("label").text)
        assert progress == ["1 of 2 games", "2 of 2 games", "3 of 4 games", "4 of 4 games"]

    def test_the_visitors_readings_stand_beside_ours(self, client):
        alone = "/try/snap/?seat=key&seat=&centre=hat&centre-unbeaten=last-player&tool=usually"
        wins = html(client.get(f"{alone}&usually=table")).one(css="wins")
        assert [cell.text for cell in wins.all("td")] == ["0%", "100%", "0%", "0%"]


def test_play_on_from_here_starts_at_that_very_table(guest):
    form = guest.open(BELLS).all("form")[-1]
    page = html(submit(guest.client, form, table=form.one("button")["value"]))
    assert not SavedGame.objects.exists()
    guest.start(table=page.one(name="table")["value"], seat=2)
    assert guest.faces == {0: "hat", 1: "bell", 2: "bell"}


@pytest.mark.parametrize(
    "at",
    ["/demos/snap/snap-5/?step=3&answer=snap-centre", "/rules/snap/readings/centre-prize/?step=3"],
)
def test_a_step_opens_at_the_workbench(client, at):
    page = html(client.get(at))
    for table, way in zip(page.all(css="table"), page.all(css="what-if"), strict=True):
        assert faces(html(client.get(way["href"]))) == faces(table)


@pytest.mark.parametrize(("moves", "method"), [(4, "get"), (700, "post")])
def test_a_review_opens_there_too_and_when_it_is_long_only_the_link_is_lost(guest, moves, method):
    turns = ",".join(f"{n % 2 + 1} turn" for n in range(moves))
    record = with_moves(snap("bell key fish", "bell fish key", shuffle="never"), turns)
    review = guest.bring(record.to_toml()).redirect_chain[-1][0]
    what_if = guest.open(f"{review}?step={moves}").one(css="what-if")["href"]
    form = html(guest.client.get(what_if, follow=True)).one("form", "bench")
    page = html(submit(Client(enforce_csrf_checks=True), form, do="move 1 turn"))
    assert (form["method"], "Only the link is lost" in page.text) == (method, method == "post")
    assert (
        len(read_record(submit(Client(), page.one(css="keep").all("form")[0]).content).moves)
        == moves + 1
    )


JUNK = st.sampled_from(
    ["", "0", "²", "/", ",", "9" * 30, "\0", "\ud7ff", "[]", "[true,5,[[]]]", "-1"]
)


@st.composite
def addresses(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    cards = st.lists(st.sampled_from(game.kinds[:4]), max_size=3).map(",".join)
    move = st.builds("{} {}".format, st.integers(1, 4), st.sampled_from([*game.verbs, "turn"]))
    deed = st.sampled_from(
        ["deal", "clear", "seat", "put 1 hand", "take 2 pile 0", "unseat 1", "step 1"]
    )
    fields = {
        "centre": cards,
        "pack": cards,
        "turn": st.integers(1, 4),
        "moves": st.lists(move, max_size=6).map(",".join),
        "name": st.lists(st.text(st.characters(codec="utf-8"), max_size=3), max_size=4),
        "step": st.integers(0, 6),
        "do": deed | move.map("move {}".format),
        "tool": st.sampled_from(list(TOOLS)),
        "both": st.sampled_from(list(game.readings)),
        "usually": st.sampled_from(["table", "more"]),
        "games": JUNK,
        **{name: st.sampled_from(ways) for name, ways in game.readings.items()},
    }
    seats = st.lists(st.builds("{}/{}".format, cards, cards), max_size=5)
    optional = {key: value | value | JUNK for key, value in fields.items()}
    return game.slug, draw(st.fixed_dictionaries({"seat": seats}, optional=optional))


@given(addresses())
def test_no_address_fails_and_each_reaches_the_same_table_as_its_record(
    client, monkeypatch, address
):
    monkeypatch.setattr("play.workbench.views.WORK_SECONDS", 0)
    game, fields = address
    response = client.get(f"/try/{game}/", fields, headers=HTMX)
    assert response.status_code == 200
    page = html(response)
    record = client.get(f"/try/{game}/record.toml?{urlsplit(link(page)).query}")
    if "no cards on the table" in page.text:
        assert record.status_code == 404
        return
    *_, (table, _) = read_record(record.content).replay()
    again = html(client.get(link(page)))
    assert (
        faces(page.all(css="table")[0])
        == faces(again)
        == {n: f for n, f in enumerate(table.faces) if f}
    )
    heaps = [[card["aria-label"] for card in heap.all("svg")] for heap in again.all(css="heap")]
    assert heaps[: 2 * len(table.seats)] == [
        list(part) for s in table.seats for part in (s.hand, s.pile)
    ]
