"""What the table does by itself, under a clock that moves only when the test moves it."""

import re

import pytest
from playwright.sync_api import expect

from play.models import SavedCall
from tests.support.browser import (
    at_position,
    moves,
    moving,
    position,
    press,
    sit,
    stop_the_clock,
    touch,
)
from tests.support.site import bots_at
from tests.support.tables import snap

SECOND_BELL = snap("key fish | bell", "bell fish key", "hat key", turn=2)
NO_MATCH = snap("key fish | bell", "hat bell key | fish", "bell key", turn=2)


@pytest.fixture
def page(window, monkeypatch):
    monkeypatch.setattr("play.sitting.step.FALSE_WAITS", 0)
    page = window()
    stop_the_clock(page)
    with bots_at(530, seats=3, beat_ms=2000):
        yield page


def hold_the_next_request(page):
    held = []
    page.route("**/play/*/", lambda route: held.append(route), times=1)
    return held


class TestTurnByTurn:
    def test_a_bot_turns_its_own_card_and_then_the_table_waits_for_as_long_as_it_takes(self, page):
        sit(page, SECOND_BELL, wait_always=False)
        moving(page, lambda: page.clock.run_for(2020))
        expect(page.locator(".prompt")).to_have_text("Call, or go on.")
        page.clock.run_for(600_000)
        press(page, "snap")
        expect(page.locator(".aside-note")).to_contain_text("Right, but Ada had it in 0.53 s.")
        moving(page, lambda: page.clock.run_for(4020))  # The verdict passes by itself.
        assert moves(page) == ["2 turn", "2 snap", "2 turn"]

    def test_a_press_shortens_a_beat_but_cannot_dismiss_the_wait_that_follows(self, page):
        sit(page, SECOND_BELL, wait_always=False)
        press(page, "go")
        page.clock.run_for(399)
        touch(page, "#go")
        assert (position(page), moves(page)) == ("1", ["2 turn"])
        page.clock.run_for(1)
        press(page, "go")

    def test_a_call_that_crosses_the_next_card_costs_nothing_and_says_so(self, page):
        sit(page, NO_MATCH, wait_always=False)
        held = hold_the_next_request(page)
        with page.expect_request("**/play/*/"):
            page.clock.run_for(2020)
        touch(page, "#snap")
        held[0].continue_()
        expect(page.locator(".notice")).to_have_text("Too late for that card. It costs nothing.")
        assert moves(page) == ["2 turn"]

    def test_it_can_be_paused_or_told_to_wait_on_every_card(self, page):
        sit(page, NO_MATCH, wait_always=False)
        page.keyboard.press("p")
        page.clock.run_for(60_000)
        page.get_by_label("Wait for me on every card").check()
        expect(page.locator(".prompt")).to_have_text("Call, or go on.")
        page.click("#pause")
        page.clock.run_for(60_000)
        assert moves(page) == []

    def test_a_press_that_hangs_shows_a_sign_within_a_second(self, page):
        sit(page, NO_MATCH)
        held = hold_the_next_request(page)
        with page.expect_request("**/play/*/"):
            touch(page, "#go")
        page.clock.run_for(1000)
        expect(page.locator("#trouble")).to_contain_text("Waiting")
        held[0].abort()
        expect(page.locator("#trouble")).to_contain_text("did not answer")
        sign, head = (page.locator(part).bounding_box() for part in ("#trouble", ".cloth-head"))
        assert sign["y"] >= head["y"] + head["height"]


class TestLive:
    @pytest.fixture(autouse=True)
    def seated(self, page):
        sit(page, SECOND_BELL, pace="live")

    def test_the_time_runs_from_paint_to_press_and_the_network_costs_nothing(self, page):
        held = hold_the_next_request(page)
        with page.expect_request("**/play/*/"):
            page.clock.run_for(2100)
        page.clock.run_for(5000)  # The card is on its way for all this time.
        held[0].continue_()
        at_position(page, 1)
        page.clock.run_for(412)
        page.keyboard.press("s")  # Less the wait for one frame.
        expect(page.locator(".aside-note")).to_have_text(re.compile(r"You 0\.4[01] s, Ada 0\.53 s"))

    def test_a_bot_speaks_by_itself_and_a_call_just_after_is_a_race_lost(self, page):
        for wait in (2100, 560):
            moving(page, lambda: page.clock.run_for(wait))  # noqa: B023
        page.clock.run_for(200)
        moving(page, lambda: touch(page, "#snap"))
        expect(page.locator(".aside-note")).to_contain_text("Ada had it in 0.53 s. You took 0.7")
        assert moves(page) == ["2 turn", "2 snap"]
        assert [call.outcome for call in SavedCall.objects.all()] == ["beaten"]

    def test_a_reloaded_race_waits_and_is_not_timed(self, page):
        press(page, "go")
        page.reload()
        expect(page.locator("#pause")).to_have_attribute("aria-pressed", "true")
        page.clock.run_for(60_000)
        press(page, "snap")
        assert moves(page) == ["2 turn", "1 snap"]
        expect(page.locator(".aside-note")).to_have_count(0)


@pytest.mark.parametrize(("pace", "how"), [("turns", "pause"), ("live", "tab"), ("turns", "more")])
def test_a_pause_hides_the_cards_and_stops_the_clock(page, pace, how):
    page.set_viewport_size({"width": 375, "height": 667})
    sit(page, SECOND_BELL, pace=pace)
    press(page, "go")
    page.clock.run_for(216)
    if how == "tab":
        page.evaluate(
            """() => { Object.defineProperty(document, "hidden", {value: true, configurable: true});
                       document.dispatchEvent(new Event("visibilitychange"));
                       delete document.hidden; }"""
        )
    else:
        page.click("#pause" if how == "pause" else "#open-more")
    card = page.locator("[data-card]").first
    expect(card).to_be_hidden()
    page.clock.run_for(60_000)
    page.keyboard.press("Escape" if how == "more" else "s")  # A press only shows the cards again.
    expect(card).to_be_visible()
    page.clock.run_for(200)
    moving(page, lambda: page.keyboard.press("s"))
    expect(page.locator(".aside-note")).to_have_text(re.compile(r"You 0\.4[0-2] s, Ada 0\.53 s"))


def test_each_card_is_spoken_once(page):
    sit(page, NO_MATCH)
    page.evaluate(
        """() => { window.heard = [];
          new MutationObserver((all) => heard.push(...all.map((m) => m.addedNodes[0].textContent)))
            .observe(document.getElementById("voice"), { childList: true }); }"""
    )
    press(page, "go")
    with page.expect_response("**/play/*/"):
        page.get_by_label("Wait for me on every card").uncheck()
    expect(page.locator("#game")).to_have_attribute("data-by", "next")
    press(page, "go")
    heard = " ".join(page.evaluate("heard"))
    assert [heard.count(f"turns up a {card}") for card in ("hat", "bell")] == [1, 1], heard


def test_two_fingers_down_together_race_in_their_order_and_neither_can_hurry_on(window):
    page = window(390, 664, has_touch=True)
    stop_the_clock(page)
    sit(page, snap("bell key hat", "key hat | bell"), people=(1, 2), wait_always=False)
    page.clock.run_for(1000)
    press(page, "go")
    page.clock.run_for(999)
    touch(page, "#go-2")
    fingers, session = [], page.context.new_cdp_session(page)
    held = hold_the_next_request(page)  # Or its answer may redraw the table between the fingers.
    with page.expect_request("**/play/*/"):
        for button in ("#snap-2", "#snap"):
            box = page.locator(button).bounding_box()
            fingers.append({"x": box["x"] + 20, "y": box["y"] + 20, "id": len(fingers)})
            session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    held[0].continue_()
    at_position(page, 3)
    assert moves(page) == ["1 turn", "2 snap"]
    expect(page.locator(".aside-note")).to_have_text(re.compile("^Right.* but Moon"))


@pytest.mark.parametrize("options", [{"pace": "live"}, {}], ids=["live", "by hand"])
def test_a_second_tap_on_turn_does_not_let_your_own_match_pass(page, options):
    sit(page, snap("bell key", "key | bell"), **options)
    moving(page, lambda: touch(page, "#go"))
    page.clock.run_for(200)
    touch(page, "#go")
    press(page, "snap")
    assert moves(page) == ["1 turn", "1 snap"]


def test_the_focus_on_a_rule_link_is_kept(page):
    sit(page, snap("key hat | bell", "key | bell"), wait_always=False)
    moving(page, lambda: page.keyboard.press("s"))
    page.locator(".said .rule-link").focus()
    page.clock.run_for(60_000)
    expect(page.locator(".said .rule-link")).to_be_focused()
    moving(page, lambda: page.keyboard.press("n"))
    expect(page.locator("#go")).to_be_focused()


def test_two_people_make_a_dead_heat(page):
    laid = snap("bell key hat", "key hat | bell", dead_heat="centre")
    sit(page, laid, people=(1, 2), pace="live")
    press(page, "go")
    page.clock.run_for(600)
    with page.expect_response("**/play/*/"):
        touch(page, "#snap-2")
    page.clock.run_for(30)
    moving(page, lambda: touch(page, "#snap"))
    assert moves(page) == ["1 turn", "2 tie 1"]
    expect(page.locator(".said")).to_contain_text("A dead heat: Moon and Sun!")
    expect(page.locator(".bubble")).to_have_count(2)
