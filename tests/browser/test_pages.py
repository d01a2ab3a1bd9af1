"""Every kind of page: accessible, narrow, light and printable."""

from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from play.models import SavedGame, SchoolClass
from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from tests.browser.test_class import join
from tests.browser.test_together import table_tour
from tests.support.browser import press, sit, start
from tests.support.server import serving
from tests.support.site import bots_that
from tests.support.tables import combination, snap

PAGES = [
    "/",
    "/rules/snap/",
    "/rules/snap/#snap-5c",
    "/rules/combination/#cite-combination-5",
    "/rules/snap/sheet/?view=folded",
    "/learn/",
    "/embed/snap/snap-6/?step=1",
    "/search/?q=center",
    "/search/w/",
    "/about/keeping/",
    "/rules/snap/readings/shuffle/?step=7",
    "/demos/snap/snap-2/",
    "/demos/snap/snap-5/?step=1",
    "/demos/combination/combination-1/?step=1",
    "/learn/snap/?stage=3&moves=go.snap",
    "/puzzles/combination/?set=1",
    "/how-to-play/combination/",
    "/rules/combination/sheet/",
    "/rules/snap/ways/?callers=anyone&dead-heat=void",
    "/rules/snap/ways/cassell/",
    "/print/combination/",
    "/try/snap/?seat=bell,cat/fish&seat=bell,hat&moves=1+turn,2+turn,2+snap&both=lead",
    "/try/combination/?tool=lay",
    "/try/snap/?tool=usually&usually=deals&lead=next",
    "/glossary/",
    "/sources/",
    "/bots/",
    "/play/?game=snap&bots=99",
    "/play/?game=snap&demo=snap-5&step=1",
    "/replay/?example=snap-5",
    "/classroom/",
    "/classroom/pupil-sheet/",
    "/classroom/answers/",
    "/classroom/bet/?tries=21",
    "/rules/whist/",
]
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],  # Listing all that passes takes long.
}
PX_PER_MM = 96 / 25.4


def tour(page):
    """Show each kind of page in turn."""
    for url in PAGES:
        page.goto(url)
        yield url
    start(page, "combination", "bots=7&seed=7")
    yield "the largest game"
    if page.locator("#open-more").is_visible():
        page.click("#open-more")
        yield "the log"
    page.get_by_role("button", name="Share this deal").click()
    page.wait_for_url("**/share/")
    yield "sharing"
    with bots_that(beat_ms=600_000):
        sit(page, snap("key fish | hat", "fish key | bell"), pace="live", hints=True)
        press(page, "snap")
        page.click("#pause")
        yield "a mistake, live"
        sit(page, combination("| 4", "1 2 | 1", "3 2 | 2", "1 3 | 3"), people=(1, 3))
        for button in ("combination", "finish"):
            press(page, button)
            yield f"after {button}"
    game = page.url
    for url in (f"{game}review/?step=1", "/play/"):
        page.goto(url)
        yield url
    SavedGame.objects.update(tail="2 announce\n", snapshot_version=0)
    page.goto(game)
    yield "a game that cannot replay"
    yield from class_tour(page)
    yield from table_tour(page)


def class_tour(page):
    """The teacher joins their own class."""
    page.goto("/class/")
    yield "the way in"
    page.get_by_role("button", name="Open a class").click()
    page.wait_for_url("**/board/")
    room = SchoolClass.objects.get()
    join(page, room.get_absolute_url())
    page.goto(room.board_url)
    yield "the board"
    answers = {"puzzle-1": {"choice": "nothing", "right": False}, "guess": "bad", "before": "card"}
    for question, value in (answers | {"tries": [True] * 6 + [False] * 15}).items():
        room.pupils.get().answers.create(question=question, value=value)
    for activity in ("puzzles", "bet", "editor"):
        for url in (room.board_url, f"{room.get_absolute_url()}?step=3"):
            room.change(activity=activity, revealed=[activity] if url == room.board_url else [])
            page.goto(url)
            yield f"{activity} at {url}"


@pytest.mark.parametrize(("scheme", "width"), [("light", 320), ("dark", 1280)])
@pytest.mark.slow
def test_axe_finds_nothing_and_no_page_scrolls_sideways(window, scheme, width):
    page, axe, faults = window(width, color_scheme=scheme, reduced_motion="reduce"), Axe(), []
    for name in tour(page):
        page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        for violation in axe.run(page, options=WCAG).response["violations"]:
            faults.append((name, violation["id"], violation["nodes"][0]["html"]))
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((name, "scrolls sideways"))
    assert faults == []


@pytest.mark.slow
def test_a_first_visit_to_the_rules_is_light_and_all_from_our_own_host(window, tmp_path):
    with serving(tmp_path) as server:  # Django's test server would not compress static files.
        for game in GAMES:
            page, requests = window(), []
            page.on("requestfinished", lambda request, seen=requests: seen.append(request))
            page.goto(f"{server.url}/rules/{game}/", wait_until="networkidle")
            assert all(request.url.startswith(server.url) for request in requests)
            sizes = [request.sizes() for request in requests]
            assert 0 < sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes) <= 150e3


@pytest.mark.parametrize(("width", "beside"), [(1280, True), (375, False)])
def test_a_note_is_in_the_margin_or_under_its_rule(window, width, beside):
    page = window(width, java_script_enabled=False)
    page.goto("/rules/snap/")
    words, note = (page.locator(f"#snap-6 {part}").bounding_box() for part in (".words", ".note"))
    assert (note["x"] >= words["x"] + words["width"]) == beside
    page.click("#snap-6b")
    expect(page.locator("#three-alike")).to_be_in_viewport()


def test_a_citations_address_opens_its_fold(either_page):
    either_page.goto("/rules/snap/#cite-snap-6")
    expect(either_page.locator("#citation-snap-6")).to_be_in_viewport()


def printed(page, paper):
    return PdfReader(BytesIO(page.pdf(format=paper, print_background=False))).pages


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_kit_prints_rules_and_sheet_on_two_sides_each_then_cards_of_the_stated_size(
    page, game, paper
):
    page.goto(f"/print/{game}/", wait_until="networkidle")
    for part in ("rules", "leaflet"):
        page.check(f"#want-{part}")
    page.emulate_media(media="print")
    cards = page.locator(".cut-out .card").all()
    assert len(cards) == edition_of(game).about.table.printed
    for card in cards:
        box, face = card.bounding_box(), card.locator("use").bounding_box()
        assert (box["width"], box["height"]) == pytest.approx(
            (63 * PX_PER_MM, 88 * PX_PER_MM), abs=0.1
        )
        assert face["width"] > box["width"] / 4
    # A row pushed over, or rules that ran on, would take a page more.
    assert len(printed(page, paper)) == 2 + 2 + -(-len(cards) // 9)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_pupil_sheet_has_room_to_write_on_two_sides(page, paper):
    page.goto("/classroom/pupil-sheet/", wait_until="networkidle")
    assert len(printed(page, paper)) == 2


def test_the_leaflet_prints_alone_with_its_outside_on_one_side_and_its_inside_on_the_other(page):
    page.goto("/print/snap/", wait_until="networkidle")
    page.check("#want-leaflet")
    page.uncheck("#want-pack")
    outside, inside = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert outside.mediabox.width > outside.mediabox.height
    letters = ["".join(side.extract_text().split()) for side in (outside, inside)]
    assert letters[0].index("nocardlikehis") < letters[0].index("HORSMAN")
    assert letters[1].index("SnowBrothers") < letters[1].index("Thisgamemay")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_one_minute_guide_prints_on_one_page(page, game, paper):
    page.goto(f"/how-to-play/{game}/", wait_until="networkidle")
    assert len(printed(page, paper)) == 1
