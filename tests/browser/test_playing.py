import re

import pytest
from playwright.sync_api import expect

from rulebook.engine import GAMES
from tests.support.browser import (
    moves,
    moving,
    play_to_the_end,
    position,
    press,
    sit,
    slow_network,
    start,
    tap_twice,
)
from tests.support.site import bots_that
from tests.support.tables import combination, snap

BELLS = snap("key fish hat | bell", "fish hat key | bell")


@pytest.fixture
def quiet_bots():
    with bots_that():
        yield


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end(either_page, game):
    start(either_page, game)
    play_to_the_end(either_page)
    expect(either_page.locator("#result")).to_have_text("You win.")
    expect(either_page.locator("#result")).to_be_focused()
    either_page.get_by_role("button", name="Try steady bots").click()
    expect(position(either_page)).to_have_value("0")


def test_a_game_is_played_by_its_keys_alone(page):
    def by_key(page, button):
        key = page.locator(f"#{button} kbd").inner_text()
        moving(page, lambda: page.keyboard.press(key.lower()))

    start(page, "snap")
    play_to_the_end(page, by_key)


def test_enter_on_turn_keeps_the_focus_until_the_result_takes_it(either_page):
    with bots_that(notices=1):
        sit(either_page, snap("key bell", "hat bell key"))
        either_page.focus("#go")
        while not either_page.locator("#finish, #result").count():
            expect(either_page.locator("#go")).to_be_focused()
            moving(either_page, lambda: either_page.keyboard.press("Enter"))
    expect(either_page.locator("#result")).to_be_focused()


def test_a_demo_is_taken_over_and_finished_and_its_record_pasted_back(page):
    page.goto("/demos/snap/snap-7/?step=1")
    page.get_by_role("link", name="Play on from here").click()
    page.get_by_role("button", name="Take my seat").click()
    page.wait_for_url("**/play/*-*/")
    play_to_the_end(page)
    result = page.locator("#result").inner_text()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    page.goto("/replay/")
    page.get_by_label("Paste a record").fill(download.value.path().read_text(encoding="utf-8"))
    page.get_by_role("button", name="Step through it").click()
    page.get_by_role("link", name="Last step").click()
    expect(page.locator(".result")).to_have_text(result.replace("You win", "Ada wins"))


@pytest.mark.usefixtures("quiet_bots")
class TestTwoTaps:
    def test_on_turn_over_a_slow_connection_turn_one_card(self, either_page):
        sit(either_page, BELLS)
        slow_network(either_page, 1000)
        tap_twice(either_page, "go", 50)
        expect(position(either_page)).to_have_value("1")
        either_page.reload()
        assert moves(either_page) == ["1 turn"]

    @pytest.mark.parametrize("table", [BELLS, snap("key | bell", "| bell")], ids=["early", "last"])
    @pytest.mark.parametrize("width", [375, 1280])
    def test_on_snap_take_the_piles_once_and_press_nothing_else(self, window, width, table):
        page = window(width, 667)
        sit(page, table)
        url = page.url
        tap_twice(page, "snap")
        expect(page.locator(".now")).to_contain_text("You take the matching piles")
        page.wait_for_load_state("networkidle")
        assert (page.url, moves(page)) == (url, ["1 snap"])


@pytest.mark.usefixtures("quiet_bots")
class TestFeel:
    def test_an_older_tab_is_told_that_the_game_has_moved_on(self, page):
        sit(page, BELLS)
        older = page.context.new_page()
        older.goto(page.url)
        for _ in range(3):
            press(page, "go")
        older.click("#snap")
        expect(older.locator(".notice")).to_contain_text("moved on")
        expect(older.locator(".table")).to_have_text(page.locator(".table").text_content())
        assert len(moves(page)) == 3

    def test_the_same_message_twice_running_is_said_twice(self, page):
        sit(page, snap("key key key", "", centre="hat"))
        press(page, "go")
        page.evaluate(
            """() => new MutationObserver(() => (window.said ??= []).push(voice.textContent))
                     .observe(voice, {childList: true})"""
        )
        for _ in range(2):
            press(page, "go")
        assert page.evaluate("said") == ["You turn up a key."] * 2
        assert page.locator("#game [aria-live], #game #voice").count() == 0

    def test_keys_are_left_alone_in_a_field_with_a_modifier_or_when_switched_off(self, page):
        sit(page, BELLS)
        for keys in ("Control+c", "Control+s", "Alt+n"):
            page.keyboard.press(keys)
        page.evaluate("document.body.appendChild(document.createElement('input')).focus()")
        page.keyboard.type("snc")
        expect(page.locator("body > input")).to_have_value("snc")
        page.get_by_label("Letter keys").uncheck()
        page.reload()
        page.keyboard.press("s")
        expect(page.locator("#snap kbd")).to_be_hidden()
        press(page, "go")
        assert moves(page) == ["1 turn"]

    @pytest.mark.parametrize("game", GAMES)
    def test_on_a_phone_the_table_and_buttons_fit_and_the_buttons_never_move(self, window, game):
        page = window(375, 667, has_touch=True, is_mobile=True)
        start(page, game)

        def boxes():
            return [button.bounding_box() for button in page.locator(".bar button").all()]

        first = boxes()
        assert all(box["height"] >= 44 and box["y"] + box["height"] <= 667 for box in first)
        for button in ("go", "go", game, "go", "go"):
            page.evaluate("scrollTo(0, 400)")
            press(page, button)
            table = page.locator(".table").bounding_box()
            assert 0 <= table["y"] < table["y"] + table["height"] <= first[0]["y"]
            assert boxes() == first

    @pytest.mark.parametrize(("width", "height"), [(375, 667), (1280, 800)])
    @pytest.mark.parametrize(("game", "bots"), [("snap", 3), ("snap", 5), ("combination", 7)])
    def test_the_largest_tables_fit_too(self, window, game, bots, width, height):
        page = window(width, height)
        start(page, game, f"bots={bots}")
        table, bar = (page.locator(part).bounding_box() for part in (".table", ".bar"))
        assert table["y"] + table["height"] <= bar["y"] <= height - bar["height"] + 1

    def test_on_a_phone_the_first_winner_and_what_to_do_next_are_in_view(self, window):
        page = window(375, 667)
        sit(page, combination("| 4", "1 2 | 1", "3 2 | 2", "1 3 | 3"))
        for button, then in (("combination", "#finish"), ("finish", ".what-next")):
            press(page, button)
            box, bar = (page.locator(part).bounding_box() for part in (then, ".bar"))
            assert 0 < box["y"] < box["y"] + box["height"] <= bar["y"]

    @pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
    def test_cards_flip_and_travel_unless_motion_is_reduced(self, window, motion, moves):
        page = window(reduced_motion=motion)
        sit(page, snap("bell key", "key | bell"))
        page.evaluate(
            """() => document.addEventListener("htmx:afterSettle",
                     () => (window.moving ??= []).push(document.getAnimations().length > 0))"""
        )
        press(page, "go")
        press(page, "snap")
        assert page.evaluate("moving") == [moves, moves]


def test_the_form_says_what_the_choice_is_as_it_changes(page):
    page.goto("/play/?game=snap")
    page.get_by_text("Change the settings").click()
    page.get_by_label("Level").select_option("sharp")
    expect(page.locator(".summary")).to_have_text(re.compile(r"1 sharp bot, .* About \d+ minutes"))
    page.get_by_role("link", name="Glossary").click()
    page.wait_for_url("**/glossary/")
    page.go_back()
    expect(page.locator(".summary")).to_contain_text("1 sharp bot")
    expect(page.get_by_label("Level")).to_have_value("sharp")
