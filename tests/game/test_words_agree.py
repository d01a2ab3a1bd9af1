"""Hints, counts and reviews, held against the table over random readings and seats."""

import re
from collections import Counter
from dataclasses import replace
from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest

from play.bots.levels import STEADY
from play.bots.race import shuffle_and_deal
from play.game.display.cast import viewer_of
from play.game.display.screen import screen_of
from play.models import SavedGame
from play.sitting.options import Options
from play.sitting.pressing import Pressed, press
from play.sitting.sitting import sit_down
from play.storage.opening import options_of, whole_record
from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from rulebook.engine.record import Record
from tests.support.site import Guest, bots_that, html
from tests.support.tables import combination, snap, with_moves

GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def random_table(game, dice):
    readings = {name: dice.choice(values) for name, values in game.readings.items()}
    seats = dice.randint(game.fewest_seats, 8)
    return Record(game, shuffle_and_deal(game, seats, 24, readings, dice)), dice.randint(1, seats)


def described(hint, sitting):
    """The calls that a child would make, knowing only the hint's words and what is in view."""
    table, (seat,) = sitting.table, sitting.people
    faces = [each.showing for each in table.seats if not each.out]
    own = table.seat(seat).showing
    if "when your face-up card is like" in hint and own and faces.count(own) > 1:
        yield "snap"
    if "when any two players" in hint and any(face and faces.count(face) > 1 for face in faces):
        yield "snap"
    if (card := re.search(r"when anyone shows an? (\w+)", hint)) and card[1] in faces:
        yield "snap-centre"
    if numbers := re.findall(r"\d", hint):
        in_order = "".join(numbers) in "".join(face or "-" for face in faces * 2)
        if in_order if "in that order" in hint else {*numbers} <= {*faces}:
            yield "combination"
    turned = [e for e in sitting.at.news.events if e.turned_on and e.turned_on != e.seat]
    if "someone else turns out of turn" in hint and turned:
        yield "wearbetter"


@GAME
def test_a_visitor_who_makes_just_the_calls_that_the_hints_describe_is_always_right(game):
    level, made = replace(STEADY, errs=0.1, turns_early=0.1), Counter()
    for seed in range(40):
        record, seat = random_table(game, Random(seed))
        sitting, options = (
            sit_down(record, level, seed, (seat,)).sitting,
            Options(hints=True, people=(seat,)),
        )
        for _ in range(80):
            if sitting.closed:
                break
            viewer = viewer_of(options, len(record.start.seats))
            hint = screen_of(edition_of(game.slug), sitting, options, viewer).hint()
            verb = next(described(hint, sitting), sitting.go_on)
            assert verb == sitting.go_on or verb in game.good_calls(sitting.table, seat), hint
            sitting, _, calls = press(sitting, Pressed(seat, verb))
            made.update((call.verb, call.outcome) for call in calls)
    assert {outcome for _, outcome in made} == {"good"}
    assert {verb for verb, _ in made} == {*game.calls}


@GAME
@pytest.mark.slow
def test_the_end_screen_the_result_line_and_the_review_agree(db, game, monkeypatch):
    monkeypatch.setattr("play.sitting.sitting.MOST_MOVES", 80)
    misses = 0
    for seed in range(6):
        guest, dice = Guest(), Random(seed)
        record, seat = random_table(game, dice)
        guest.sit(record, people=(seat,), seed=seed, level="steady")
        while not guest.page.all(id="result"):
            guest.press(dice.choice(game.calls) if dice.random() < 0.1 else None)
        review = guest.open(guest.url + "review/")
        good, missed, mistaken = (count.text for count in review.one(css="tally").all("dd"))
        counts = f"{good} right, {missed} missed, {mistaken} false."
        assert review.one(id="result-line").text.endswith(counts)
        assert review.one(id="moments").text.count("You let") == int(missed)
        kinds = ("right", "beaten", "missed", "false")
        won, lost, *listed = (len(review.one(id="moments").all("li", css)) for css in kinds)
        assert [won + lost, *listed] == [int(good), int(missed), int(mistaken)]
        misses += int(missed)
    assert misses


class TestOnlyTheVisitorsOwnPlayCounts:
    def test_not_cards_that_were_skipped(self, guest):
        guest.sit(snap("", "bell key hat", "key key fish", centre="bell"))
        with bots_that(notices=0.5):
            guest.press("finish")
        assert "You let" not in guest.open(guest.url + "review/").text
        line = guest.page.one(id="result-line").text
        assert "out after 0 cards. Calls: 0 right, 0 missed" in line

    def test_not_cards_before_a_take_over(self, guest):
        guest.start(demo="snap-5-waiting", step=1, seat=1)
        with bots_that():
            guest.press("snap")
        SavedGame.objects.update(closed="finish")
        game = guest.url
        assert "You let" not in guest.open(f"{game}review/").text
        assert "Cora turns up" in guest.open(f"{game}review/?step=1").text
        assert guest.open(f"{game}review/?step=1").one(css="caption").text == "You took over here."
        assert "You call" in guest.open(f"{game}review/?step=2&beat=2").one(css="telling").text

    def test_a_game_from_before_calls_were_stored_keeps_its_tally_and_is_not_blamed(self, guest):
        guest.sit(with_moves(snap("key | bell", "key | bell"), "1 turn, 2 turn, 1 snap"))
        old = '{"cards": 9, "good": 2, "beaten": 1, "missed": 4, "mistaken": 5}'
        SavedGame.objects.update(tally=old, snapshot_version=1)
        assert not guest.open(guest.url).all(id="coach")
        assert "You let" not in guest.open(guest.url + "review/").text
        assert "3 right, 4 missed, 5 false" in guest.page.one(id="result-line").text


class TestNotes:
    @pytest.fixture(autouse=True)
    def quiet_bots(self):
        with bots_that():
            yield

    def test_a_false_wearbetter_moves_no_cards_but_is_said_to_count(self, guest):
        guest.sit(combination(*["1 2 3 4"] * 4))
        guest.press("wearbetter")
        assert "moves no cards" in guest.now
        assert "After 2 more mistakes, you will have to let others call first" in guest.now
        assert "costs nothing" not in guest.page.text

    def test_an_announcement_that_a_bot_forestalls_is_explained(self, guest):
        guest.sit(combination("4 1 | 1", "4 1 2 3 | 2", "4 1 2 3 | 3", "4 1 2 3 | 4"))
        with bots_that(notices=1):
            assert "before you could announce" in guest.press("announce").one(css="now").text

    def test_a_ruling_stands_beside_its_sentence_and_only_when_it_is_leant_on(self, guest):
        guest.sit(snap("key hat | bell", "key | bell", "key | bell"))
        (ruling,) = guest.press("snap").all(css="ruling")
        assert ruling.all("a")[0]["href"] == "/rules/snap/#three-alike"
        assert not guest.press().all(css="ruling")

    def test_a_place_is_the_result(self, guest):
        guest.sit(combination("| 1", "", "1 2 | 2", "1 2 | 3"))
        guest.press("combination")
        with bots_that(notices=1):
            assert guest.press("finish").one(id="result").text == "You come 2nd. Ada won."
        assert "came 2nd of 4" in guest.open(guest.url + "review/").one(id="result-line").text


class TestTakingOver:
    def seats(self, page):
        return [label.text for label in page.all("fieldset")[0].all("label")]

    def test_the_asked_seat_is_offered_first_and_names_stay(self, guest):
        page = guest.open("/play/?game=combination&demo=combination-5&step=1")
        assert page.one(name="seat", checked=True)["value"] == "2"
        guest.start(game="combination", demo="combination-5", step=1, seat=2)
        assert "You call “Combination!” Right" in guest.press("combination").text
        assert whole_record(guest.saved).names == ("Ada", "Ben", "Cora", "Dev")

    def test_only_a_seat_with_cards_can_be_taken(self, guest):
        fields = {"game": "combination", "demo": "combination-11", "seat": 1}
        page = html(guest.client.post("/play/", fields))
        assert self.seats(page) == ["Ben", "Cora", "Dev"]
        assert "Choose a seat that has cards" in page.text

    @pytest.mark.parametrize("at", ["snap-5/?step=1&answer=snap-centre", "snap-8/?step=1"])
    def test_the_table_is_the_one_that_was_on_view(self, guest, at):
        link = guest.open(f"/demos/snap/{at}").one(css="play-on-from-here")["href"]
        on_view = guest.faces
        guest.open(link)
        assert guest.faces == on_view
        guest.start(**dict(parse_qsl(urlsplit(link).query)))
        assert guest.faces == on_view

    def test_it_is_not_offered_in_the_middle_of_a_deal(self, guest):
        assert not guest.open("/demos/snap/snap-2/?step=1").all(css="play-on-from-here")

    def test_another_seat_of_ones_own_game_leaves_one_you(self, guest):
        guest.start(seed=1)
        guest.play_out()
        guest.start(review=guest.saved.pk, step=2, seat=2)
        assert whole_record(guest.saved).names == ("Ben", "Ada")

    def test_play_again_is_the_same_table_with_hints_as_set(self, guest):
        guest.start(demo="snap-5", step=1, seat=3)
        first, faces = options_of(guest.saved), guest.faces
        again = guest.play_out().one(id="again")
        guest.start(**{f["name"]: f["value"] for f in again.all("input")} | {"level": "steady"})
        second = options_of(guest.saved)
        assert (guest.faces, second.people, second.names) == (faces, (3,), first.names)
        assert (first.hints, second.hints) == (True, False)
