"""Playing in a browser, from what the page shows."""

from playwright.sync_api import expect

from play.models import SavedGame
from play.storage.opening import move_lines
from play.views.visitor import COOKIE
from tests.support.site import seat_at

# The id of the button that an attentive visitor would press now, or null at the end.
ATTENTIVE = """() => {
  const $ = (selector) => document.querySelector(selector);
  if ($("#result")) return null;
  if ($("#finish")) return "finish";
  if ($("[aria-disabled]:is(#snap, #combination)")) return "go";
  const faces = [...document.querySelectorAll("[data-card]")].map((card) => card.dataset);
  const like = (seat) => faces.filter((a) => faces.some(
    (b) => b.seat === seat && b.card === a.card && a.seat !== seat && a.seat !== "0")).length;
  if ($("#snap")) return like("1") ? "snap" : like("0") ? "snap-centre" : "go";
  const called = $(".now").textContent.includes("already been called");
  return new Set(faces.map((face) => face.card)).size === 4 && !called ? "combination" : "go";
}"""


def start(page, game, settings="seed=7"):
    page.goto(f"/play/?game={game}&{settings}")
    page.get_by_role("button", name=f"Start {game}").click()
    page.wait_for_url("**/play/*-*/")


def sit(page, record, **options):
    page.goto("/play/")
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == COOKIE)
    page.goto(seat_at(token, record, **options))


def position(page):
    return page.locator("[name=position]")


def moving(page, act):
    """Do something that makes a move, and wait for the table that follows."""
    after = str(int(position(page).input_value()) + 1)
    act()
    expect(position(page)).to_have_value(after)
    page.wait_for_load_state()


def press(page, button):
    moving(page, page.locator(f"#{button}").click)


def play_to_the_end(page, press=press):
    while button := page.evaluate(ATTENTIVE):
        press(page, button)
    expect(page.locator("#reasons")).not_to_be_empty()


def moves(page):
    return move_lines(SavedGame.objects.get(pk=page.url.split("/")[4]))


def slow_network(page, ms=300):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    conditions = {"offline": False, "latency": ms, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", conditions)


def tap_twice(page, button, gap_ms=150):
    box = page.locator(f"#{button}").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    page.wait_for_timeout(gap_ms)
    page.mouse.click(*spot)
