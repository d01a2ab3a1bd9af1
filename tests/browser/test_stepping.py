import re

import pytest
from playwright.sync_api import expect

from rulebook.content.library import library
from tests.support.browser import slow_network, stop_the_clock

DEMO = "/demos/snap/snap-6/"
DEMOS = [demo for edition in library().editions.values() for demo in edition.demos.values()]
# Steps to the end, and says what was wrong at any beat.
FAULTS = """() => {
  const $ = (selector) => document.querySelector(selector);
  const [faults, top, scrolled] = [[], $(".stepper .steps").getBoundingClientRect().top, scrollY];
  for (let beat = 0; ; beat++) {
    const sentence = $(".sentence").getBoundingClientRect();
    for (const part of $(".stepper").querySelectorAll("mark, .slot, .telling > *, .steps")) {
      const box = part.getBoundingClientRect();
      const bottom = part.matches("mark") ? sentence.bottom + 2 : innerHeight;
      if (box.top < 0 || box.bottom > bottom || box.right > innerWidth)
        faults.push(`${beat}: ${part.className || part.tagName} is out of view`);
    }
    if ($(".stepper .slot").clientWidth < 40) faults.push(`${beat}: the cards are tiny`);
    if (scrollY !== scrolled || $(".stepper .steps").getBoundingClientRect().top !== top)
      faults.push(`${beat}: the page moved`);
    if (!$("#next")) return faults;
    $("#next").click();
  }
}"""


def at_step(page, number):
    expect(page.locator(".steps label")).to_contain_text(f"Step {number} of")
    page.wait_for_load_state()


def lit(page):
    return page.locator(".stepper mark")


def test_by_keyboard_to_the_end_of_a_demo_and_back_to_its_rule(either_page):
    either_page.goto("/demos/snap/snap-3/")
    either_page.focus("#next")
    while either_page.locator("#next").count():
        expect(either_page.locator("#next")).to_be_focused()
        following = either_page.locator("#next").get_attribute("href")
        either_page.keyboard.press("Enter")
        expect(either_page).to_have_url(following)
        either_page.wait_for_load_state()
    expect(either_page.locator("#result")).to_be_focused()
    either_page.locator(".the-end").get_by_role("link", name="Back to rule 3").click()
    expect(either_page.locator("#snap-3")).to_be_in_viewport()


@pytest.mark.slow
def test_on_a_phone_every_beat_of_every_demo_is_in_view_and_needs_no_request(window):
    page, faults = window(390, 664, reduced_motion="reduce"), {}
    page.on("request", lambda r: r.resource_type == "fetch" and faults.update({r.url: "asked"}))
    for demo in DEMOS:
        page.goto(demo.url)
        page.evaluate("document.fonts.ready")
        faults |= {demo.slug: found} if (found := page.evaluate(FAULTS)) else {}
    assert faults == {}


@pytest.mark.parametrize(("game", "rule"), [("combination", 13), ("snap", 4), ("snap", 11)])
def test_a_demo_opens_in_place_on_its_caption_and_the_page_stays(window, game, rule):
    page = window(390, 664, reduced_motion="reduce")
    page.goto(f"/rules/{game}/")
    page.locator(f"#{game}-{rule} > .actions .watch").first.click()
    expect(page.locator(".watching .caption")).to_be_in_viewport()
    expect(page.locator(f"#{game}-{rule} blockquote:visible")).to_have_count(1)
    assert page.evaluate(FAULTS) == []
    scrolled = page.evaluate("scrollBy(0, 110), scrollY")
    page.keyboard.press("ArrowLeft")
    said = page.locator(".telling").inner_text()
    assert page.evaluate("scrollY") == scrolled
    page.reload()
    expect(page.locator(".telling")).to_have_text(said, use_inner_text=True)
    assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=2)
    page.keyboard.press("Escape")
    expect(page.locator(f"#{game}-{rule} > .actions .watch").first).to_be_focused()


def test_the_guides_watch_is_moving_and_leads_back_to_the_guide(page):
    stop_the_clock(page)
    page.goto("/how-to-play/snap/")
    page.locator("[data-watch]").first.click()
    expect(page.locator("dialog #autoplay")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("[data-watch]").first).to_be_focused()


def test_a_clause_and_the_slider_go_to_a_beat_and_a_screen_reader_hears_it(page):
    page.goto(DEMO)
    page.get_by_role("link", name="and placing them on top").click()
    expect(page.locator("#heard")).to_contain_text(re.compile("^and placing them.*own pile"))
    expect(page.locator(".flier").last).to_be_attached()
    page.focus("#scrub")
    page.keyboard.press("ArrowRight")
    expect(lit(page)).to_contain_text("puts them all on the bottom")
    expect(page.locator("#scrub")).to_be_focused()


def test_with_reduced_motion_an_arrow_goes_to_each_seat_that_is_paid(window):
    page = window(reduced_motion="reduce")
    page.goto("/demos/combination/combination-5/")
    page.get_by_role("link", name="gives each one").click()
    expect(page.locator(".arrow")).to_have_count(3)
    expect(page.locator(".flier")).to_have_count(0)


def test_a_pile_and_a_player_answer_a_touch(either_page):
    either_page.goto(DEMO)
    either_page.get_by_role("link", name="Ben’s pile").click()
    expect(either_page.locator(".fanned .card:visible")).to_have_count(3)
    either_page.get_by_role("link", name="May Ben call now?").click()
    expect(either_page.locator(".touched:visible")).to_contain_text("Snap! Yes.")
    either_page.get_by_role("link", name="Close").click()
    expect(either_page.locator(".touched:visible")).to_have_count(0)


def test_the_address_follows_each_beat_but_back_leaves_the_demo(page):
    page.goto("/about/")
    page.goto(DEMO)
    for _ in range(3):
        page.click("#next")
    expect(page).to_have_url(f"{DEMO}?step=1&beat=2")
    page.go_back()
    expect(page).to_have_url("/about/")


def review(page):
    page.goto("/replay/")
    record = 'format = 1\ngame = "snap"\nmoves = ["1 turn", "2 turn", "3 turn", "1 turn"]\n'
    seats = 'seats = [{hand = ["key", "hat"], pile = ["hat"]}, {hand = ["hat"]}, {hand = ["key"]}]'
    page.get_by_label("Paste a record").fill(record + seats)
    page.get_by_role("button", name="Step through it").click()
    page.wait_for_url("**/review/")


def test_in_a_review_no_key_is_lost_on_a_slow_network(page):
    review(page)
    page.goto(f"{page.url}?step=1")
    slow_network(page, 150)
    asked = []
    page.on("request", lambda request: asked.extend(re.findall(r"step=(\d)", request.url)))
    with page.expect_request("**/?step=4*"):
        for key in ["ArrowRight"] * 3 + ["Control+ArrowRight", "Alt+ArrowLeft"] + ["ArrowLeft"] * 2:
            page.keyboard.press(key)
    at_step(page, 2)
    assert "".join(asked) == "23432"


def test_a_steps_address_shows_the_same_in_a_private_window(page, window):
    page.goto("/rules/snap/readings/shuffle/?step=6")
    page.click("#next")
    at_step(page, 7)
    private = window()
    private.goto(page.url)
    assert private.locator(".both").inner_text() == page.locator(".both").inner_text()


def test_going_away_and_back_gives_a_whole_page(page):
    page.goto(f"{DEMO}?step=1")
    page.click("#next")
    at_step(page, 2)
    page.get_by_role("link", name="Glossary").click()
    page.wait_for_url("**/glossary/")
    page.go_back()
    at_step(page, 2)
    expect(page.locator(".felt")).to_have_css("display", "flex")
    page.click("#next")
    at_step(page, 3)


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
@pytest.mark.parametrize("where", ["review", "game"])
def test_a_failed_request_gives_a_short_message_and_the_button_still_works(page, where, fail, says):
    if where == "review":
        review(page)
    else:
        page.goto("/play/?game=snap")
        page.get_by_role("button", name="Start Snap").click()
        page.wait_for_url("**/play/*-*/")
    page.route(re.compile(r"step=|/play/.+/$"), fail, times=1)
    page.click("#next, #go")
    expect(page.get_by_role("alert")).to_contain_text(says)
    expect(page.locator("h1")).to_have_count(1)
    page.click("#next, #go")
    expect(page.locator("#voice, #heard").first).to_contain_text("up a")
    expect(page.locator("#trouble")).to_be_empty()


def test_a_presenters_remote_steps(page):
    page.goto(f"{DEMO}?step=1")
    for key, number in (("PageDown", 2), ("PageDown", 3), ("PageUp", 2)):
        page.keyboard.press(key)
        at_step(page, number)


def test_a_demo_plays_by_itself_as_far_as_a_question_and_on_from_its_answer(page):
    stop_the_clock(page)
    page.goto(DEMO)
    page.get_by_role("button", name="Play by itself").click()
    page.clock.run_for(60_000)
    expect(page.locator(".question")).to_be_visible()
    page.locator(".bar a").first.click()
    page.clock.run_for(120_000)
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")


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
    page.wait_for_url("**/review/")
    page.go_back()
    page.get_by_role("link", name="Edit your last record").click()
    expect(box).to_have_value(re.compile('rule = "snap-5"'))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_an_answer_plays_to_its_own_end_or_says_to_press_next(window, motion):
    page = window(reduced_motion=motion)
    stop_the_clock(page)
    page.goto(DEMO)
    while not page.locator(".question").count():
        page.click("#next")
    page.locator(".bar a").first.click()
    first = page.url
    expect(page.get_by_text("Press Next")).to_be_visible(visible=motion == "reduce")
    page.clock.run_for(120_000)
    # An answer's last beat has no number in its address.
    assert first.endswith("&beat=1")
    assert page.url == (first if motion == "reduce" else first.removesuffix("&beat=1"))
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")
