"""A shared table, with each person in a browser of their own."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest
from django.test import Client
from playwright.sync_api import expect

from play import timings
from play.game.starting import begin
from play.models import SharedTable
from play.storage.opening import move_lines
from play.together import seating
from tests.support.browser import slow_network
from tests.support.site import bots_that
from tests.support.tables import combination, snap


@pytest.fixture(autouse=True)
def _brisk():
    short = {"TURN_MS": 200, "BOTS_TURN_MS": 200, "LONGEST_VERDICT_MS": 300}
    with patch.multiple(timings, **short), bots_that():
        yield


@pytest.fixture
def phone(window):
    return lambda: window(390, 664, has_touch=True)


@contextmanager
def dealing(record):
    def laid(visitor, edition, options, _):
        named = replace(record, names=options.names)
        return begin(visitor, edition, replace(options, dealt=False), named)

    with patch.object(seating, "begin", laid):
        yield


def open_table(host, game):
    host.goto(f"/table/?game={game}")
    host.get_by_role("button", name="Open a table").click()
    host.wait_for_url("**/table/*/")


def sit_down(guest, url):
    guest.goto(url)
    guest.get_by_role("button", name="Sit down").click()
    expect(guest.locator(".guests")).to_be_visible()


def gather(record, host, *guests):
    open_table(host, record.game.slug)
    for guest in guests:
        sit_down(guest, host.url)
    with dealing(record):
        host.click("#start")
        for each in (host, *guests):
            expect(each.locator(".bar")).to_be_visible()


def sees(page, seat, card):
    expect(page.locator(f'[data-seat="{seat}"][data-card="{card}"]')).to_be_visible()


def turn(page, seat, card, everyone):
    page.tap("#go")
    for each in everyone:
        sees(each, seat, card)


def moves():
    return [" ".join(line.split()[:2]) for line in move_lines(SharedTable.objects.get().saved)]


def moon_wins_and_all_play_again(everyone):
    sun, moon, third = everyone
    expect(moon.locator("#result")).to_contain_text("You win")
    for each in (sun, third):
        expect(each.locator("#result")).to_contain_text("Moon wins")
    for each in everyone:
        expect(each.locator("#score dd")).to_have_text(["0", "1", "0"])
    for each in everyone:
        each.tap("#play-again")
    for seat, each in enumerate(everyone, 1):
        expect(each.locator(f'.bar[data-plays="{seat}"]')).to_be_visible()
    assert not moves()


@pytest.mark.slow
def test_three_browsers_finish_snap_and_play_again(phone):
    everyone = sun, moon, third = phone(), phone(), phone()
    gather(snap("bell", "bell fish", "fish"), *everyone)
    slow_network(moon)
    turn(sun, 1, "bell", everyone)
    turn(moon, 2, "bell", everyone)
    third.reload()
    moon.tap("#snap")
    turn(moon, 2, "fish", everyone)  # Whoever takes the piles turns next.
    third.reload()
    turn(third, 3, "fish", everyone)
    moon.tap("#snap")
    expect(sun.locator("#result")).to_be_visible()
    assert moves() == ["1 turn", "2 turn", "2 snap", "2 turn", "3 turn", "2 snap"]
    moon_wins_and_all_play_again(everyone)


@pytest.mark.slow
def test_three_browsers_and_a_bot_finish_combination_and_play_again(phone):
    everyone = sun, moon, third = phone(), phone(), phone()
    gather(combination("1 2 3", "2", "3 1 2", "4 1 3"), *everyone)
    slow_network(moon)
    turn(sun, 1, "1", everyone)
    turn(moon, 2, "2", everyone)
    third.reload()
    turn(third, 3, "3", everyone)
    sees(moon, 4, "4")
    third.reload()
    moon.tap("#combination")
    sun.tap("#finish")
    moon_wins_and_all_play_again(everyone)


def test_a_call_made_offline_shows_at_once_is_sent_again_and_is_judged_once(phone):
    sun, moon = phone(), phone()
    gather(snap("key hat | bell", "hat key | fish"), sun, moon)
    moon.context.set_offline(True)
    with moon.expect_event("requestfailed", lambda request: request.method == "POST"):
        moon.tap("#snap")
    expect(moon.locator('[data-place="2"] .bubble')).to_have_text("Snap!")
    expect(moon.locator("#trouble")).to_contain_text("we are trying again")
    assert not moves()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    moon.route(moon.url, lose_the_answer, times=1)  # So the server hears the call twice.
    with moon.expect_response(lambda response: response.request.method == "POST"):
        moon.context.set_offline(False)
    for each in (sun, moon):
        sees(each, 0, "fish")  # A mistaken call sends the pile to the centre.
    assert moves() == ["2 snap"]
    expect(moon.locator("#trouble")).to_be_empty()
    expect(moon.locator(".hoped")).to_have_count(0)


def test_a_poll_that_leaves_before_the_painting_still_tells_its_silence(page):
    """Else the server would count a whole round trip as silence."""
    open_table(page, "snap")
    Client().post(page.url)
    expect(page.locator(".guests li")).to_have_count(2)
    page.evaluate("window.requestAnimationFrame = () => 0")
    with page.expect_request(lambda request: "race=1" in request.url) as poll:
        page.click("#start")
    assert "silent=" in poll.value.url


def test_after_a_reload_the_page_still_times_the_card_itself(page):
    """Else a pause of the server's own would count against this player."""
    open_table(page, "snap")
    Client().post(page.url)
    expect(page.locator(".guests li")).to_have_count(2)
    page.click("#start")
    expect(page.locator("#snap")).to_be_visible()
    page.reload()
    with page.expect_request(lambda request: request.method == "POST") as turn:
        page.click("#go")
    assert "&ms=" in turn.value.post_data


def test_a_newcomer_shuts_no_fold_and_a_held_turn_stays_out_of_the_hand(page):
    open_table(page, "snap")
    Client().post(page.url)
    page.click("#open-head-starts")
    choice = page.locator("#head-starts button").first
    choice.focus()
    Client().post(page.url)
    expect(page.locator(".guests li")).to_have_count(3)
    expect(choice).to_be_focused()
    page.click("#start")
    with patch.object(timings, "TURN_MS", 600_000):
        page.click("#go")
        expect(page.locator("#go")).to_contain_text("in a moment")
        expect(page.locator(".flying.hoped")).to_be_visible()


def test_a_newcomer_takes_no_button_from_under_a_press(page):
    open_table(page, "snap")
    Client().post(page.url)
    expect(page.locator(".guests li")).to_have_count(2)
    page.hover("#start")
    page.mouse.down()
    with page.expect_response(lambda answer: answer.status == 200):
        Client().post(page.url)
    page.wait_for_event("request")  # The next poll, so that answer has been dealt with.
    page.mouse.up()
    expect(page.locator(".seat")).to_have_count(3)


def table_tour(page):
    """For the tour of every kind of page. The other person has no browser."""
    page.goto("/table/")
    yield "opening a table"
    other = Client()
    page.goto(other.post("/table/", {"game": "snap"}).url)
    yield "the door of a table"
    open_table(page, "snap")
    yield "an empty waiting room"
    other.post(page.url)
    expect(page.locator(".guests li")).to_have_count(2)
    yield "the waiting room"
    with dealing(snap("key | bell", "| bell")):
        page.click("#start")
        sees(page, 2, "bell")
    yield "a shared game"
    page.click("#snap")
    expect(page.locator("#result")).to_be_visible()
    yield "the end of a shared game"
