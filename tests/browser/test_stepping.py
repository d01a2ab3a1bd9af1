import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import slow_network, stop_the_clock

DEMO = "/demos/combination/combination-4/"  # Eight steps.


def at_step(page, number):
    expect(page.locator(".steps label")).to_contain_text(f"Step {number} of")
    page.wait_for_load_state()


def open_demo_from_its_rule(page):
    page.goto("/rules/combination/#combination-4")
    page.goto(page.locator("#combination-4 .watch").first.get_attribute("href"))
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
    page.goto(f"{DEMO}?step=1")  # Where Previous is offered too.
    slow_network(page, 150)
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("?step=")[2]))
    with page.expect_request("**/?step=6"):
        for key in ["ArrowRight"] * 5 + ["Control+ArrowRight", "Alt+ArrowLeft"] + ["ArrowLeft"] * 2:
            page.keyboard.press(key)
    at_step(page, 4)
    assert "".join(asked) == "2345654"


def test_on_a_phone_a_question_is_in_view_with_its_table_and_next_never_moves(window):
    page = window(375, 553)
    page.goto("/demos/combination/combination-5/?step=3")
    page.wait_for_function("scrollY > 0")
    page.click("#prev")
    at_step(page, 2)
    before = page.locator("#next").bounding_box()
    for number in (3, 4):
        page.click("#next")
        at_step(page, number)
    for part in (".question", ".table", ".bar", "#next"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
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


def test_a_presenters_remote_steps(page):
    page.goto(DEMO)
    for key, number in (("PageDown", 1), ("PageDown", 2), ("PageUp", 1)):
        page.keyboard.press(key)
        at_step(page, number)


def test_a_demo_plays_by_itself_as_far_as_a_question(page):
    stop_the_clock(page)
    page.goto("/demos/snap/snap-5/?step=1")
    page.get_by_role("button", name="Play by itself").click()
    for number in (2, 3):
        page.clock.run_for(5000)
        at_step(page, number)
        expect(page.locator("#autoplay")).to_have_text("Pause")
    page.clock.run_for(60_000)
    at_step(page, 3)


def test_on_a_phone_both_sides_of_a_reading_are_in_view_where_they_part(window):
    page = window(375, 553)
    page.goto("/rules/snap/readings/callers/?step=3")
    page.click("#next")
    at_step(page, 4)
    for part in page.locator("#stepper :is(.table, .line.good, .line.wrong)").all():
        expect(part).to_be_in_viewport(ratio=1)


def test_back_after_mending_a_record_offers_to_edit_it_again(page):
    page.goto("/replay/?example=snap-5")
    box, text = (
        page.get_by_label("Paste a record"),
        page.get_by_label("Paste a record").input_value(),
    )
    for typed in ("oops", text):
        box.fill(typed)
        with page.expect_navigation():
            page.get_by_role("button", name="Step through it").click()
    page.go_back()
    page.get_by_role("link", name="Edit your last record").click()
    expect(box).to_have_value(re.compile("A good call and a bad one"))
