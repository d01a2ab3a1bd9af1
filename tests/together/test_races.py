"""The quicker hand wins, not the quicker line."""

from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from play.models import SavedGame
from play.timings import BOTS_TURN_MS, PATIENT_MS
from tests.support.site import bots_that
from tests.support.tables import snap
from tests.together.people import BELLS, NO_MATCH, THREE, Person, gather, pk_of, playing, start

pytestmark = pytest.mark.usefixtures("quiet_bots")
BOTS_TURN = snap("key fish | bell", "fish key | bell", "kite kite | key", turn=3)


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
def test_the_quicker_hand_wins_in_any_order_of_arrival(clock, order):
    people, hands = playing(THREE), (740, 610, 800)
    clock.wait(800)
    for n in order:
        assert people[0].moves == []
        clock.wait(200)
        people[n].press("snap", ms=hands[n])
    people[0].poll()
    assert people[0].moves[0] == "2 snap"
    assert "Tom 0.61 s, You 0.74 s, Una 0.80 s." in people[0].text
    assert people[0].page.one(css="said").all("a")[0]["href"].startswith("/rules/snap/")


def test_a_hand_is_timed_from_its_own_painting(clock):
    nan, tom = gather()
    start([nan], BELLS)
    clock.wait(400, nan, step=400)
    tom.poll()
    clock.wait(260)
    nan.press("snap")  # 660 ms after her card,
    clock.wait(340, nan, tom, step=100)
    tom.press("snap")  # and 600 after his.
    assert nan.moves == ["2 snap"]


def test_a_call_is_judged_as_soon_as_the_others_have_been_silent_as_long(clock):
    nan, tom = playing(BELLS)
    clock.wait(600)
    nan.press("snap")
    tom.poll(silent=599)
    assert nan.moves == []
    tom.poll(silent=600)
    assert (nan.moves, tom.phase) == (["1 snap"], "verdict")


def test_a_call_is_held_for_three_seconds_at_most(clock):
    nan, _ = playing(BELLS)
    clock.wait(600)
    nan.press("snap")
    clock.wait(2999, nan)
    assert nan.moves == []
    clock.wait(250, nan)
    assert (nan.moves, nan.phase) == (["1 snap"], "verdict")


def test_a_slower_call_that_comes_after_the_verdict_costs_nothing(clock):
    nan, tom = playing(BELLS)
    clock.wait(600)
    nan.press("snap")
    clock.wait(100, tom)
    clock.wait(40)
    tom.press("snap")
    assert nan.moves == ["1 snap"]
    assert "Nan 0.60 s, You 0.74 s." in tom.text


@pytest.mark.parametrize(
    ("seen", "claimed", "believed"),
    [(500, 0, 120), (500, 120, 120), (2900, 300, 300), (0, 7000, 7000), (900, "soon", 900)],
)
def test_any_time_that_a_hand_could_make_is_believed(clock, seen, claimed, believed):
    nan, _ = playing(BELLS)
    clock.wait(seen)
    nan.press("snap", ms=claimed)
    (shout,) = nan.sitting.race.waiting
    assert (shout.delay_ms, shout.ms) == (believed, claimed if claimed == believed else None)


def test_a_time_far_in_the_future_does_not_stop_the_table(clock):
    nan, tom = playing(NO_MATCH)
    nan.press("turn", ms=999_999_999)
    clock.wait(8250, nan, tom)
    assert nan.moves == ["1 turn"]


def test_a_turn_counts_as_no_sooner_than_a_second(clock):
    nan, tom = playing(NO_MATCH)
    clock.wait(200)
    nan.press("turn")
    clock.wait(799, nan, tom)
    assert nan.moves == []
    clock.wait(1, nan, tom)
    assert nan.moves == ["1 turn"]


@pytest.mark.parametrize(("ms", "first"), [(999, "2 snap"), (1001, "1 turn")])
def test_a_turn_races_with_a_call(clock, ms, first):
    nan, tom = playing(BELLS)
    nan.press("turn", ms=200)
    clock.wait(1100, nan)
    tom.press("snap", ms=ms)
    assert nan.moves == [first]


def test_sending_a_turn_again_does_not_put_it_off(clock):
    nan, _ = playing(NO_MATCH)
    for _ in range(9):  # It counts as one second, and is held for three.
        nan.press("turn", ms=200)
        clock.wait(500)
    assert nan.moves == ["1 turn"]


def test_a_call_for_one_card_never_lands_on_the_next(clock):
    nan, tom = playing(NO_MATCH)
    nan.press("turn")
    clock.wait(4000, nan)
    tom.press("snap")
    clock.wait(2000, nan, tom, step=1000)
    assert nan.moves == ["1 turn"]
    assert "Your call arrived late" in tom.text


@pytest.mark.parametrize(("ms", "winner"), [(1099, "2 snap"), (1101, "1 snap")])
def test_a_head_start_counts_and_everybody_sees_it(clock, ms, winner):
    people = nan, tom = gather()
    nan.press(f"head-start {pk_of('Tom')} 500")
    assert "0.5 s head start" in tom.reload().text
    start(people, BELLS)
    assert all("0.5 s" in each.page.one(data_place="2").text for each in people)
    clock.wait(600)
    nan.press("snap")
    clock.wait(499, nan, tom)
    tom.press("snap", ms=ms)
    assert nan.moves == [winner]
    assert "Tom had a head start of 0.5 s." in nan.reload().text


@pytest.mark.parametrize(("patient", "ms"), [(False, BOTS_TURN_MS), (True, PATIENT_MS)])
def test_a_bot_turns_by_itself_and_a_patient_one_leaves_a_match_longer(clock, patient, ms):
    with bots_that(patient=patient):
        nan, tom = playing(BOTS_TURN, people=2, bots=1)
        clock.wait(ms - 300, nan, tom)
        assert nan.moves == []
        clock.wait(500, nan, tom)
    assert nan.moves == ["3 turn"]


def test_people_race_each_other_by_their_times_and_ahead_of_a_patient_bot(clock):
    with bots_that(notices=1, usual_ms=300, spread=0):
        nan, tom = playing(THREE, people=2, bots=1)
        clock.wait(4000, nan, tom)
        nan.press("snap", ms=4200)
        tom.press("snap", ms=4100)
    assert nan.moves == ["2 snap"]
    assert "Tom 4.10 s, You 4.20 s." in nan.reload().text


@pytest.mark.parametrize(("rival", "winner"), [(False, "1 snap"), (True, "2 snap")])
def test_after_many_mistakes_a_call_gives_way_to_calls_but_not_to_a_turn(clock, rival, winner):
    nan, tom = playing(BOTS_TURN, people=2, bots=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(nan.sitting.tally.form(1)), "blind", True)
        clock.wait(500)
        nan.press("snap")
    clock.wait(500, nan, tom)
    if rival:
        tom.press("snap")
    clock.wait(2500, nan, tom)
    assert nan.moves == [winner]


def test_nobody_presses_for_another_seat(clock):
    nan, tom = playing(BELLS)
    watcher, stranger = Person(nan.url).sit(), Person()
    tom.press("turn", seat=1)
    assert "It is not your turn." in tom.text
    watcher.press("snap", seat=1)
    assert "You are watching" in watcher.text
    stranger.client.post(nan.url, {"move": "snap", "position": 1, "seat": 1})
    clock.wait(3000, nan, tom, step=1000)
    assert (nan.moves, nan.table.guests.count()) == ([], 3)
    tom.press("snap", seat=1)
    nan.poll()
    assert nan.moves == ["2 snap"]


def test_a_call_sent_twice_is_judged_once(clock):
    nan, tom = playing(NO_MATCH)
    clock.wait(500)
    for _ in range(2):
        nan.press("snap", ms=500)
        assert "late" not in nan.text
    tom.poll()
    nan.press("snap", ms=500)
    clock.wait(3000, nan, tom, step=1000)
    nan.press("snap", ms=500, position=1)
    clock.wait(2000, nan, tom, step=1000)
    assert (nan.moves, nan.table.saved.calls.count()) == (["1 snap"], 1)


def drawn(person):
    """All that a page is made of, but its tokens."""
    page = person.reload().page
    tokens = ("csrfmiddlewaretoken", "once")
    parts = [e for e in page.descendants if e.attributes.get("name") not in tokens]
    return page.text, [{k: v for k, v in e.attributes.items() if k != "hx-headers"} for e in parts]


def test_nobody_is_told_of_a_call_before_it_is_judged(clock):
    nan, *others = playing(THREE)
    others.append(Person(nan.url).sit())
    before = [drawn(each) for each in others]
    clock.wait(600)
    nan.press("snap")
    assert "Called!" in nan.text
    assert [each.poll(silent=500).status_code for each in others] == [204] * 3
    assert [drawn(each) for each in others] == before


def test_no_page_depends_on_a_hidden_card():
    people = playing(BELLS)
    people.append(Person(people[0].url).sit())
    before = [drawn(each) for each in people]
    other, _ = playing(snap("kite key key | bell", "kite fish fish | bell"))
    cards = SavedGame.objects.values("start", "snapshot").get(pk=other.table.saved_id)
    assert cards["snapshot"] != people[0].table.saved.snapshot
    SavedGame.objects.filter(pk=people[0].table.saved_id).update(**cards)
    assert [drawn(each) for each in people] == before


def test_neither_the_seed_nor_the_record_is_given_before_the_end():
    people = start(gather(seed="987654"))
    saved = people[0].table.saved
    for person in people:
        for answer in (person.reload().answer, person.poll(seen="", story="yes")):
            assert "987654" not in answer.text
            assert str(saved.pk) not in answer.text
        for page in ("", "review/", "record.toml", "share/"):
            assert person.client.get(f"/play/{saved.pk}/{page}").status_code == 404


@pytest.mark.parametrize("begun", [False, True])
def test_an_unchanged_poll_is_one_read(clock, begun):
    nan, _ = playing(NO_MATCH) if begun else gather()
    for _ in range(11):
        clock.wait(250)
        with CaptureQueriesContext(connection) as queries:
            assert nan.poll().status_code == 204
        assert [query["sql"].split()[0] for query in queries] == ["SELECT"]


def test_pages_rest_only_while_no_call_is_right_and_no_turn_can_count(clock):
    assert [each.told["quiet"] for each in (*gather(), *playing(BELLS))] == ["0"] * 4
    nan, tom = playing(NO_MATCH)
    assert tom.told["quiet"] == "1000"
    nan.press("turn", ms=200)
    clock.wait(999, nan, tom)
    assert nan.moves == []
    clock.wait(1, nan, tom)
    assert nan.moves == ["1 turn"]


def test_a_wrong_call_waits_for_a_page_that_rests_and_then_wakes_it(clock):
    nan, tom = playing(NO_MATCH)
    clock.wait(300)
    nan.press("snap")
    clock.wait(950)
    tom.poll()
    assert (tom.moves, tom.phase, tom.told["quiet"]) == (["1 snap"], "verdict", "0")


def test_a_new_card_serves_as_a_heartbeat(clock):
    nan, tom, una = playing(THREE)
    clock.wait(2000, nan, tom, una)
    nan.press("turn")
    tom.poll(), una.poll(), tom.poll()  # Una's poll turns the card, and Tom's only fetches it.
    assert tom.moves == ["1 turn"]
    with CaptureQueriesContext(connection) as queries:
        clock.wait(1250, tom)  # Past the 3 s since he last held the table.
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_a_long_silence_fits_its_column(clock):
    nan, tom = gather()
    clock.wait(3000, nan, tom, step=3000)
    assert [guest.silent for guest in nan.table.guests.all()] == [0, 0]
    start([nan, tom], NO_MATCH)
    clock.ms += 2**32
    nan.reload().poll(seen="", silent="")
    nan.press("turn", ms=2**32)
    clock.wait(8250, nan)
    assert nan.moves == ["1 turn"]
    assert all(guest.silent < 2**31 for guest in nan.table.guests.all())


def at_once(*requests):
    barrier = Barrier(len(requests))

    def ask(request):
        barrier.wait(10)
        try:
            return request()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(ask, requests))


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_decide_a_race_once(clock):
    nan, tom, una = playing(THREE)
    tab = Person(nan.url)
    tab.client.cookies = nan.client.cookies
    tab.reload()
    clock.wait(900)
    calls = [(nan, 700), (tab, 700), (tom, 640)]
    at_once(*(lambda who=who, ms=ms: who.press("snap", ms=ms) for who, ms in calls))
    assert nan.moves == []
    at_once(nan.poll, tom.poll, una.poll, una.poll)
    assert nan.moves == ["2 snap"]
    assert sorted(nan.table.saved.calls.values_list("seat", "outcome"))[:2] == [
        (1, "beaten"),
        (2, "good"),
    ]
    clock.wait(3000)
    at_once(nan.poll, tab.poll, tom.poll, una.poll)
    assert (nan.moves, nan.table.race) == (["2 snap"], 2)


@pytest.mark.django_db(transaction=True)
def test_simultaneous_newcomers_never_overfill_a_table():
    host, *_ = gather("A", "B", "C", "D")
    answers = at_once(*[lambda: Person().client.post(host.url, {"name": "Jo"})] * 4)
    assert sorted(answer.status_code for answer in answers) == [200, 200, 302, 302]
    assert [guest.name for guest in host.table.guests.all()][4:] == ["Jo", "Jo 2"]
