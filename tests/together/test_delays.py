"""No slow line, stopped server or changed clock decides a race."""

from heapq import heappop, heappush
from itertools import count

import pytest

from tests.together.people import BELLS, LAST_CARDS, THREE, gather, pk_of, playing, start

pytestmark = pytest.mark.usefixtures("quiet_bots")
HOUR = 3_600_000


def race(clock, *, line, asks=0, hands=(500, 300), stop=(0, 0), step=(0, 0)):
    """Nan is beside the server. Tom's round trip is `line`, and he first `asks` after so long.

    The server stands still from and until `stop`, and then hears Nan first.
    Its clock makes a `step`: when, and how far. Returns them once both have called.
    """
    people = nan, tom = gather()
    start([nan], BELLS)
    began, order, coming = clock.ms, count(), []

    def send(arrives, seat, act):
        heard = stop[1] + seat * 20 if stop[0] <= arrives < stop[1] else arrives
        heappush(coming, (heard, next(order), act))

    def page(seat, trip, painted):
        """It asks again when it has its answer, but not while its call is on its way."""
        person, hand = people[seat], hands[seat]

        def poll(sent):
            if sent - painted < hand or seat in called:
                send(sent + trip // 2, seat, lambda now: answered(now, sent))

        def answered(now, sent):
            person.poll(silent=sent - painted)
            poll(max(now + trip // 2, sent + 250))

        def call(now):
            person.press("snap", ms=hand, position=1)
            called.add(seat)
            poll(now + trip // 2)

        poll(painted)
        send(painted + hand + trip // 2, seat, call)

    def fetch(now):
        tom.poll()
        page(1, line, now + line // 2)

    called = set()
    page(0, 0, 0)
    send(asks, 1, fetch)
    while len(called) < 2:
        now, _, act = heappop(coming)
        clock.ms = began + now + (step[1] if now >= step[0] else 0)
        act(now)
    return people


@pytest.mark.parametrize("line", [850, 1300, 2000])
@pytest.mark.parametrize("just_missed", [False, True])
def test_the_quicker_hand_wins_on_a_round_trip_of_up_to_two_seconds(clock, line, just_missed):
    _, tom = race(clock, line=line, asks=(line + 250) * just_missed, hands=(600, 350))
    assert tom.moves == ["2 snap"]
    assert "You 0.35 s, Nan 0.60 s." in tom.text


@pytest.mark.parametrize("line", [400, 2000])
@pytest.mark.parametrize("stop", [(100, 2100), (600, 2600), (2200, 4200), (600, 60_000)], ids=str)
def test_the_quicker_hand_wins_though_the_server_stands_still(clock, line, stop):
    _, tom = race(clock, line=line, stop=stop)
    assert tom.moves == ["2 snap"]
    assert "You 0.30 s, Nan 0.50 s." in tom.text


def test_a_hold_outlasts_a_server_that_is_too_busy_to_answer_often(clock):
    nan, tom = playing(BELLS)
    clock.wait(500)
    nan.press("snap")
    clock.wait(8000, nan, step=2000)
    tom.press("snap", ms=300)
    assert nan.moves == ["2 snap"]


@pytest.mark.parametrize("far", [-HOUR, HOUR])
@pytest.mark.parametrize("when", [100, 400, 700])
def test_the_quicker_hand_wins_though_the_clock_is_changed(clock, when, far):
    _, tom = race(clock, line=800, hands=(650, 400), step=(when, far))
    assert tom.moves == ["2 snap"]
    assert "You 0.40 s, Nan 0.65 s." in tom.text
    assert "away" not in tom.text


@pytest.mark.parametrize("far", [-HOUR, HOUR])
def test_a_verdict_ends_though_the_clock_is_changed(clock, far):
    nan, tom = playing(BELLS)
    clock.wait(500)
    nan.press("snap")
    tom.poll()
    assert tom.phase == "verdict"
    clock.ms += far
    clock.wait(3250, nan, tom)
    assert (nan.phase, tom.phase, tom.table.race) == ("race", "race", 2)


@pytest.mark.parametrize("far", [-HOUR, HOUR])
def test_a_hold_ends_though_the_clock_is_changed(clock, far):
    nan, _ = playing(BELLS)
    clock.wait(500)
    nan.press("snap")
    clock.ms += far
    clock.wait(3250, nan)
    assert nan.moves == ["1 snap"]


def test_a_verdict_on_a_mistake_does_not_cut_short_the_race_behind_it(clock):
    nan, tom, una = playing(THREE)
    clock.wait(200)
    una.press("snap")
    clock.wait(50, nan, tom)
    assert nan.moves == ["3 snap"]
    clock.wait(2000, nan)
    nan.press("snap")
    clock.wait(1500, nan)
    tom.press("snap", ms=2000)
    assert nan.moves == ["3 snap", "2 snap"]


def test_past_the_bound_the_page_says_that_the_call_arrived_late(clock):
    _, tom = race(clock, line=4000, hands=(600, 350))
    assert tom.moves == ["1 snap"]
    assert "Your call arrived late" in tom.text
    assert "was quicker" not in tom.text


@pytest.mark.parametrize(
    ("ms", "said"),
    [(350, "1 of those right calls arrived late."), (700, "Someone else spoke first on 1 of")],
)
def test_a_call_is_counted_as_late_only_if_it_would_have_won(clock, ms, said):
    nan, tom = playing(LAST_CARDS)
    clock.wait(600)
    nan.press("snap")
    clock.wait(3000, nan)
    tom.press("snap", ms=ms)
    assert said in tom.text
    assert ("Someone else spoke first" in tom.text) == (ms > 600)
    assert "1 right, 0 missed" in tom.answer.text


@pytest.mark.parametrize("hand", [600, 900])
def test_losing_to_a_head_start_is_told_and_counted_as_that(clock, hand):
    people = nan, tom = gather()
    nan.press(f"head-start {pk_of('Tom')} 500")
    start(people, LAST_CARDS)
    clock.wait(900)
    tom.press("snap", ms=800)
    nan.press("snap", ms=hand)
    review = nan.client.get(f"{nan.copy}review/").text
    assert "Tom had a head start of 0.5 s." in nan.text
    assert "1 right, 0 missed" in nan.answer.text
    for words in ("You were quicker", "A head start beat 1 of those right calls."):
        assert (words in nan.text) == (hand < 800)
    assert ("won with a head start" in review) == (hand < 800)
    assert ("Someone else spoke first" in nan.text) == (hand > 800)


def test_a_hold_is_longer_by_a_head_start(clock):
    people = nan, _ = gather()
    nan.press(f"head-start {pk_of('Tom')} 1000")
    start(people, BELLS)
    clock.wait(500)
    nan.press("snap")
    clock.wait(3750, nan)
    assert nan.moves == []
    clock.wait(250, nan)
    assert nan.moves == ["1 snap"]
