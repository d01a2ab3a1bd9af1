"""Hosts, leaving, ending a game, and getting a seat back in another browser."""

import pytest

from play.models import Guest, SavedGame, SharedTable
from tests.support.site import html
from tests.support.tables import snap
from tests.together.people import (
    LAST_CARDS,
    NO_MATCH,
    THREE,
    Person,
    finished,
    gather,
    pk_of,
    playing,
    start,
)


def awaited(person):
    person.keep_up()
    return person.page.one(id="awaited").text


def seat_of(person):
    return int(person.page.one(id="moves")["data-plays"])


def says_it_is(name, at):
    return Person(at.url).reload().claim(pk_of(name))


def say(person, yes=True):
    person.keep_up()
    person.press(person.answers[not yes])


def test_the_host_stays_host_and_can_give_a_head_start_before_the_next_game(clock):
    nan, tom = finished(clock)
    tom.press("again")
    assert (tom.offers, awaited(tom)) == (["leave"], "Waiting for Nan to press Play again.")
    nan.poll()
    move = f"head-start {pk_of('Nan')} 500"
    assert move in nan.offers
    nan.press(move)
    nan.press("again")
    assert "0.5 s" in nan.page.one(data_place="1").text


def test_freeing_a_seat_asks_first_and_keeps_the_score(clock):
    nan, tom = finished(clock)
    nan.press("again")
    assert nan.page.one("details", id=f"ask-free-{pk_of('Tom')}").one("button")
    nan.press(f"free {pk_of('Tom')}")
    assert "Tom left · won 1" in nan.text
    assert "Your score is kept" in tom.reload().page.text
    tom.sit().press("again")
    assert (seat_of(tom), Guest.objects.get(name="Tom").wins) == (2, 1)


def test_someone_who_is_ready_and_goes_is_left_out(clock):
    nan, tom, una = playing(THREE)
    nan.press("end")
    tom.press("again")
    clock.wait(10_000, nan, una, step=2500)
    una.press("again")
    nan.press("again")
    assert (nan.sitting.people, seat_of(una.reload())) == ((1, 2), 2)
    assert "Watching" in tom.reload().page.one(id="goal").text


def test_a_host_who_has_gone_can_be_unseated_and_the_door_names_only_those_there(clock):
    _, tom = gather()
    clock.wait(10_000, tom, step=2500)
    assert "At the table: Tom." in Person(tom.url).reload().page.text
    tom.press(f"free {pk_of('Nan')}")
    assert "Nan" not in tom.text


def test_anyone_can_start_when_the_host_is_there_and_does_nothing(clock):
    nan, tom = gather()
    clock.wait(55_000, nan, tom, step=5000)
    assert (tom.offers, awaited(tom)) == (["leave"], "Waiting for Nan to start the game.")
    clock.wait(5000, nan, tom, step=5000)
    assert "start" in tom.offers
    tom.press("start")
    assert tom.playing


def test_one_press_lets_bots_turn_for_all_who_are_away(clock):
    *_, una = playing(snap("key fish", "hat key", "bell fish"))
    clock.wait(10_000, una, step=2500)
    assert una.page.one(id="bot").text == "Let a bot turn for Nan and Tom"
    una.press("bot")
    clock.wait(3000, una, step=1500)
    assert una.moves == ["1 turn", "2 turn"]


def test_someone_can_leave_in_mid_game_and_come_back(clock):
    nan, tom = playing(NO_MATCH)
    nan.press("leave")
    clock.wait(1500, tom, step=750)
    assert (tom.moves, tom.page.one(data_place="1").one(css="change").text) == (["1 turn"], "left")
    assert nan.url not in nan.client.get("/table/").text
    assert seat_of(nan.sit()) == 1


def test_only_the_host_ends_a_game_and_every_copy_says_so(clock):
    nan, tom, una = playing(THREE)
    watcher = Person(nan.url).sit()
    assert ["end" in each.under_more for each in (nan, tom)] == [True, False]
    tom.press("end")
    assert tom.playing
    una.press("leave")
    nan.poll()
    nan.press("end")
    assert "A player ended the game" in watcher.reload().text
    for person in (nan, tom, una):
        link = html(person.client.get("/play/")).one(css="saved").all("a")[0]["href"]
        result = html(person.client.get(link)).one(css="end").text
        assert "Unfinished. A player ended the game before anyone had won." in result
    assert not Guest.objects.filter(wins__gt=0)


def test_whoever_is_left_with_only_bots_turning_is_shown_how_to_end_it():
    nan, tom, una = playing(snap("key fish", "hat fish", "|"))
    assert not nan.page.all(id="to-end")
    for person in (nan, tom):
        person.press("leave")
    assert una.reload().page.one(id="to-end")
    una.press("end")
    assert una.phase == "over"


def test_a_host_with_no_cards_is_not_the_only_one_who_can_end_it():
    people = nan, tom, una = playing(snap("|", "key fish", "hat fish"))
    assert ["end" in each.under_more for each in people] == [True, True, False]
    una.press("end")
    assert una.playing
    tom.press("end")
    assert nan.reload().phase == "over"


def test_a_watcher_sees_the_result(clock):
    nan, tom = playing(LAST_CARDS)
    una = Person(nan.url).sit("Una")
    clock.wait(500)
    nan.press("snap")
    clock.wait(1, tom, una)
    assert una.page.one(id="result").text == "Nan wins."


@pytest.mark.parametrize("damage", [{"snapshot": "", "tail": "9 turn\n"}, {"options": "?"}])
def test_a_damaged_game_is_put_aside_and_another_can_begin(clock, damage):
    nan, tom = playing(NO_MATCH)
    SavedGame.objects.update(**damage)
    url = SavedGame.objects.get().get_absolute_url()
    clock.wait(3000, tom, nan, step=3000)
    assert "The last game was damaged" in tom.text
    assert nan.client.get(f"{url}record.toml").status_code == 200
    nan.client.post(f"{url}delete/")
    assert not SavedGame.objects.exists()
    assert start([nan, tom])[1].playing


def test_leaving_a_table_makes_room_to_open_another(monkeypatch):
    monkeypatch.setattr(SharedTable, "MOST", 1)
    nan, tom = gather()
    assert "Leave one of them" in nan.client.post("/table/", {"game": "snap"}).text
    nan.press("leave")
    assert nan.open_table().url != tom.reload().url


def test_play_again_on_a_copy_goes_back_to_the_table(clock):
    nan, tom = finished(clock)
    form = html(nan.client.get(nan.copy)).one(id="again")
    nan.client.post(form["action"], {each["name"]: each["value"] for each in form.all("input")})
    assert awaited(tom) == "Waiting for you to press Play again."


def test_a_seat_moves_to_another_browser_in_mid_game_at_a_full_table():
    nan, tom, *_ = start(gather("Nan", "Tom", *"CDEF"))
    Guest.objects.filter(name="Tom").update(wins=3)
    new = says_it_is("Tom", nan)
    assert (awaited(new), new.may_sit) == (
        "Waiting for another player to say that you are Tom.",
        False,
    )
    say(nan)
    new.keep_up()
    tom.keep_up()
    assert (seat_of(new), Guest.objects.get(name="Tom").wins) == (2, 3)
    assert "Tom has moved to another browser" in tom.page.text
    assert "This table is full" in awaited(tom)


def test_nobody_gets_a_seat_by_their_own_word(clock):
    nan, _ = playing(NO_MATCH)
    new, stranger = says_it_is("Tom", nan), Person(nan.url).sit()
    nan.poll()
    yes, _ = nan.answers
    owners = set(Guest.objects.filter(seat__gt=0).values_list("owner"))
    for person in (new.sit(), stranger):
        assert not person.answers
        person.press(yes)
    other = says_it_is("Tom", nan)
    nan.press(yes)  # It was meant for the first to ask.
    say(nan, yes=False)
    other.keep_up()
    assert "Nobody said that it is you" in other.page.text
    assert set(Guest.objects.filter(seat__gt=0).values_list("owner")) == owners


def test_a_player_cannot_vouch_for_their_own_claim():
    nan, tom = playing(NO_MATCH)
    tom.claim(pk_of("Nan"))
    nan.poll()
    tom.reload().press(nan.answers[0])
    assert (seat_of(nan.reload()), seat_of(tom)) == (1, 2)


def test_with_nobody_there_to_say_the_claim_waits_and_they_can_sit_meanwhile(clock):
    nan, tom = finished(clock)
    clock.wait(60_000)
    new = says_it_is("Tom", nan)
    clock.wait(10_000)
    assert "None is here now" in awaited(new)
    new.sit("Tommy")
    say(nan.reload())
    new.keep_up()
    assert [(guest.name, guest.wins) for guest in Guest.objects.all()] == [("Nan", 0), ("Tom", 1)]
    assert new.page.one(id="result").text == "You win."
    for person in (new, tom):
        assert person.client.get(f"{person.copy}review/").status_code == 200


def test_a_full_table_that_everyone_has_left_lets_someone_in(clock):
    nan, *_ = start(gather(*"ABCDEF"))
    assert not Person(nan.url).reload().may_sit
    clock.wait(10_000)
    assert Person(nan.url).sit().playing
    assert [guest.name for guest in Guest.objects.filter(left=True)] == ["F"]


def test_an_unchanged_poll_is_one_query_even_with_someone_at_the_door(django_assert_num_queries):
    nan, _ = playing(NO_MATCH)
    says_it_is("Tom", nan)
    nan.poll()
    with django_assert_num_queries(1):
        assert nan.poll().status_code == 204
