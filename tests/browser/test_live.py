"""The live pace."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from play.bots.levels import GENTLE, LEVELS
from tests.support.browser import ATTENTIVE, moves, position, press, sit, slow_network, start
from tests.support.site import bots_that
from tests.support.tables import snap

# It calls, and answers when the game waits for a choice. The other cards must come by themselves.
VISITOR = f"""() => document.addEventListener("htmx:afterSettle", () => setTimeout(() => {{
  const button = ({ATTENTIVE})();
  const waiting = document.getElementById("moves").dataset.wait === "";
  if (button && (button !== "go" || waiting)) document.getElementById(button).click();
}}, 30))"""
SECOND_BELL = snap("key fish | bell", "bell fish key", turn=2)


@pytest.mark.parametrize(("game", "latency"), [("snap", 0), ("combination", 300)])
def test_a_game_is_played_to_its_end(page, monkeypatch, game, latency):
    monkeypatch.setitem(LEVELS, "gentle", replace(GENTLE, beat_ms=100))
    monkeypatch.setattr("play.display.screen.READ_MS", 100)
    monkeypatch.setattr("play.display.screen.LEARN_MS", 100)
    page.add_init_script(f"({VISITOR})()")
    slow_network(page, latency)
    start(page, game, "seed=7&pace=live")
    expect(page.locator("#result")).to_have_text("You win.", timeout=120_000)


@pytest.fixture
def live(page):
    """A live game whose clock moves only when the test moves it. The next card makes a match."""
    page.clock.install(time=0)
    page.clock.pause_at(1)
    with bots_that(notices=1, mu=530, sigma=0.05, tau=0.05, floor_ms=0):
        sit(page, SECOND_BELL, pace="live")
        yield page


def test_the_time_runs_from_paint_to_press_and_the_network_costs_nothing(live):
    held = []
    live.route("**/play/*/", lambda route: held.append(route), times=1)
    with live.expect_request("**/play/*/"):
        live.clock.run_for(2100)
    live.clock.run_for(5000)  # The card is on its way for all this time.
    held[0].continue_()
    expect(position(live)).to_have_value("1")
    live.clock.run_for(412)
    live.keyboard.press("s")
    expect(live.locator(".margin")).to_contain_text("Ada: 530 ms.")
    own = int(re.match(r"You: (\d+) ms", live.locator(".margin").inner_text())[1])
    assert 412 - 16 <= own <= 412  # Less the wait for one frame.


def test_a_bot_speaks_by_itself(live):
    for wait, then in ((2100, "1"), (550, "2")):
        live.clock.run_for(wait)
        expect(position(live)).to_have_value(then)
    assert moves(live) == ["2 turn", "2 snap"]


@pytest.mark.parametrize("how", ["button", "hidden tab", "reload"])
def test_a_paused_race_waits_and_is_not_timed(live, how):
    press(live, "go")
    live.clock.run_for(100)
    if how == "button":
        live.click("#pause")
    elif how == "reload":
        live.reload()
    else:
        live.evaluate(
            """() => { Object.defineProperty(document, "hidden", {value: true});
                       document.dispatchEvent(new Event("visibilitychange")); }"""
        )
    expect(live.locator("#pause")).to_contain_text("Resume")
    live.clock.run_for(60_000)
    press(live, "snap")
    assert moves(live) == ["2 turn", "1 snap"]
    expect(live.locator(".margin")).to_have_text("Ada: 530 ms.")


def test_it_goes_back_to_turn_by_turn(live):
    live.get_by_role("button", name="Play turn by turn").click()
    expect(live.locator("#pace")).to_have_text("Play live")
    live.clock.run_for(60_000)
    press(live, "go")
    assert moves(live) == ["2 turn"]
