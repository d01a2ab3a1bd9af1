import re

import pytest
from playwright.sync_api import expect

from rulebook.engine import GAMES
from tests.support.browser import at_position, slow_network

DEMO = "/demos/combination/combination-4/"  # Eight steps.


def at_step(page, number):
    expect(page.locator(".steps label")).to_contain_text(f"Step {number} of")
    page.wait_for_load_state()


def open_demo_from_its_rule(page):
    page.goto("/rules/combination/#combination-4")
    page.locator("#combination-4 blockquote a").click()
    at_step(page, 0)


def test_from_a_rule_to_the_last_step_of_its_demo_and_back(either_page):
    open_demo_from_its_rule(either_page)
    either_page.focus("#next")
    for number in range(1, 9):
        expect(either_page.locator("#next")).to_be_focused()
        either_page.keyboard.press("Enter")
        at_step(either_page, number)
    expect(either_page.locator("#result")).to_be_focused()
    either_page.get_by_role("link", name="Back to rule 4").click()
    expect(either_page.locator("#combination-4")).to_be_in_viewport()


def test_the_address_follows_each_step_but_back_goes_to_the_rule(page):
    open_demo_from_its_rule(page)
    for number in range(1, 9):
        page.click("#next")
        expect(page).to_have_url(f"{DEMO}?step={number}")
    page.go_back()
    expect(page).to_have_url("/rules/combination/#combination-4")
    expect(page.locator("#combination-4")).to_be_in_viewport()


def test_arrow_keys_step_and_none_is_lost_on_a_slow_network(page):
    page.goto(DEMO)
    slow_network(page, 150)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("?step=")[2]))
    with page.expect_request("**/?step=5"):
        for key in ["ArrowRight"] * 5 + ["Control+ArrowRight", "Alt+ArrowLeft"] + ["ArrowLeft"] * 2:
            page.keyboard.press(key)
    at_step(page, 3)
    assert "".join(asked) == "1234543"


def test_on_a_phone_a_question_is_in_view_with_its_table_and_next_never_moves(window):
    page = window(375, 667)
    page.goto("/learn/combination/?step=3")
    before = page.locator("#next").bounding_box()
    page.click("#next")
    for part in (page.locator(".table"), page.locator(".choice").last):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.locator(".choice").last.bounding_box()["y"] + 44 <= before["y"]
    assert page.locator("#next").bounding_box() == before


def test_a_steps_address_shows_the_same_in_a_private_window(page, window):
    page.goto("/rules/snap/readings/shuffle/?step=6")
    page.click("#next")
    at_step(page, 7)
    private = window()
    private.goto(page.url)
    assert private.locator("#stepper").inner_text() == page.locator("#stepper").inner_text()


def test_going_away_and_back_gives_a_whole_page(page):
    page.goto(DEMO)
    page.click("#next")
    at_step(page, 1)
    page.get_by_role("link", name="Glossary").click()
    page.wait_for_url("**/glossary/")
    page.go_back()
    at_step(page, 1)
    expect(page.locator(".felt")).to_have_css("display", "flex")
    page.click("#next")
    at_step(page, 2)


@pytest.mark.parametrize(
    ("fail", "says"),
    [
        (lambda route: route.abort(), "did not answer"),
        (
            lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>Bad</h1>"),
            "went wrong",
        ),
    ],
    ids=["silence", "error"],
)
@pytest.mark.parametrize("where", ["demo", "game"])
def test_a_failed_request_gives_a_short_message_and_the_button_still_works(page, where, fail, says):
    page.goto(DEMO if where == "demo" else "/play/?game=snap")
    if where == "game":
        page.get_by_role("button", name="Start Snap").click()
        page.wait_for_url("**/play/*-*/")
    page.route(re.compile(r"step=|/play/.+/$"), fail, times=1)
    page.click("#next, #go")
    expect(page.get_by_role("alert")).to_contain_text(says)
    expect(page.locator("h1")).to_have_count(1)
    page.click("#next, #go")
    expect(page.locator("#voice")).to_contain_text("up a")
    expect(page.locator("#trouble")).to_be_empty()


# Worked out from the rules, for the tables in each lesson's demos.
RIGHT_ANSWERS = {
    "snap": "snap nothing more nothing fewer nothing snap-centre nothing",
    "combination": "combination nothing more combination wearbetter nothing fewer",
}


@pytest.mark.parametrize("right", [True, False], ids=["right answers", "wrong answers"])
@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_finished_and_ends_in_a_first_game(window, game, right):
    page = window(java_script_enabled=right, reduced_motion="reduce")
    page.goto(f"/learn/{game}/")
    answers, number = RIGHT_ANSWERS[game].split(), 0
    while page.locator("#next").count():
        if page.locator(".choice").count():
            wanted = f'[href$="answer={answers.pop(0)}"]'
            page.locator(f".choice{wanted}" if right else f".choice:not({wanted})").first.click()
            expect(page.locator(".marked")).to_contain_text("Yes" if right else "Not quite")
            expect(page.locator(".quote").first).to_be_visible()
        page.click("#next")
        at_step(page, number := number + 1)
    assert answers == []
    page.get_by_role("link", name="Play your first game").click()
    page.get_by_role("button", name=f"Start {game}").click()
    at_position(page, 0)
