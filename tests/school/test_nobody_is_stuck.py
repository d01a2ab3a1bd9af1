"""Each screen says what the class is waiting for, and somebody present can move it on."""

from datetime import timedelta
from random import Random

import pytest
from django.db.models import F
from django.test import Client

from play.models import Pupil, SavedGame, SchoolClass
from play.school.register import NICKNAMES
from tests.school.test_class import OWN_DEAL, Room
from tests.support.site import HTMX, html


@pytest.fixture
def room(db):
    return Room()


class Screen:
    """A tab. It can press only what it shows, and changes only by a press or by its own poll."""

    def __init__(self, url, client=None):
        self.client = client or Client()
        self.open(url)

    def open(self, url):
        self.show(self.client.get(url, follow=True))

    def show(self, response):
        assert response.status_code in (200, 404)
        self.page = html(response).one("main")

    def poll(self):
        for poller in self.page.all(id="following"):
            if onward := self.client.get(poller["hx-get"], headers=HTMX).get("HX-Redirect"):
                self.open(onward)
        return self.page

    def offers(self, words=""):
        forms = self.page.all("form", method="post")
        return [(f, b) for f in forms for b in f.all("button") if words in b.text]

    def press(self, words="", dice=None, **typed):
        form, button = (dice or Random(0)).choice(self.offers(words))
        named = [each for each in (*form.all("input"), button) if "name" in each.attributes]
        sent = {each["name"]: each["value"] for each in named} | typed
        self.show(self.client.post(form["action"], sent, follow=True))

    @property
    def nickname(self):
        return "".join(each.text for each in self.page.all(id="nickname"))

    @property
    def state(self):
        """What it is waiting for, in its own words."""
        text = self.page.text
        signs = ["door is closed", "is full", "can put you back", "have asked", "are on the board"]
        return self.page.one("h1").text, self.nickname, [sign for sign in signs if sign in text]


def teacher_presses(room, words, dice=None):
    buttons = [b for b in room.board.all("button", form="steer") if words in b.text]
    if buttons:
        button = (dice or Random(0)).choice(buttons)
        room.steer(**{button["name"]: button["value"]})


def a_pupil_acts(room, screen, dice):
    deed = dice.choice(["press"] * 5 + ["claim"] * 2 + ["leave", "reload", "lose the cookie"])
    if deed == "lose the cookie":
        screen.client.cookies.clear()
    if deed == "leave" and screen.offers("Leave"):
        screen.press("Leave")
    elif deed == "claim" and (names := screen.page.all("option")[1:]):
        screen.press("Ask your teacher", claim=dice.choice(names).text)
    elif deed != "reload":
        presses = [b.text for _, b in screen.offers() if not b.text.startswith(("Leave", "Ask"))]
        if presses:
            screen.press(dice.choice(presses), dice)
    if deed == "reload" or not screen.page.all(css="class-head"):  # In their game, or gone.
        screen.open(room.url)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_run_every_screen_says_why_it_waits_and_all_can_finish(room, monkeypatch, seed):
    monkeypatch.setattr("play.school.register.MOST_PUPILS", 4)
    monkeypatch.setattr("play.school.register.Random", lambda: Random(seed))
    SchoolClass.objects.update(deal=OWN_DEAL, puzzles=10**12)
    dice, screens = Random(seed), [Screen(room.url) for _ in range(3)]
    for _ in range(40):
        if dice.random() < 0.3:
            words = ["", "Next", "door", "Remove", "Put back", "it is them", "answers"]
            teacher_presses(room, dice.choice(words), dice)
        else:
            a_pupil_acts(room, dice.choice(screens), dice)
        screen = dice.choice(screens)  # The others have lost the connection for now.
        page = screen.poll()
        assert screen.state == Screen(room.url, screen.client).state
        if screen.nickname:
            (work,) = page.all(id="work")
            to_do = work.all("button") + work.all(id="next") + work.all(id="waiting")
            assert to_do
            assert screen.offers("Leave")
        else:
            assert screen.offers("Join the class")

    for words in ("Open the door", "Show nicknames", "The bet", "Hide the answers"):
        teacher_presses(room, words)
    for screen in screens:
        if "is full" in screen.poll().text:
            there = {Screen(room.url, each.client).nickname for each in screens}
            assert "· full" in room.board.one(id="count").text
            absent = {row["Nickname"] for row in room.rows} - there
            teacher_presses(room, f"Remove {min(absent)}")
            assert "is full" not in screen.poll().text
        if not screen.nickname:
            screen.press("Join the class")
        for words in ("Good bet", "Try it"):
            if screen.offers(words):
                screen.press(words)
        assert screen.page.all(id="result")
        assert screen.page.one(id="waiting").text == "Wait for your teacher to move on."
        assert screen.nickname in room.board.one(css="roll").text


def test_the_door_follows_the_teacher(room):
    screen = Screen(room.url, room.join())
    name = screen.nickname
    teacher_presses(room, "Remove")
    assert "can put you back" in screen.poll().text
    teacher_presses(room, "Close the door")
    assert "door is closed" in screen.poll().text
    teacher_presses(room, "Put back")
    assert screen.poll().one(id="nickname").text == name
    teacher_presses(room, "Open the door")
    teacher_presses(room, "Remove")
    screen.client.post("/class/", {"leave": "yes"})
    assert "can put you back" in screen.poll().text
    teacher_presses(room, "Put back")
    assert "can put you back" not in screen.poll().text
    outside = Screen(room.url)
    room.steer(delete="yes")
    assert "has ended" in outside.poll().text


def test_an_expired_code_works_again_once_the_board_is_opened(room):
    screen = Screen(room.url, room.join())
    name = screen.nickname
    SchoolClass.objects.update(used=F("used") - timedelta(days=31))
    assert screen.poll().all(id="code")
    assert name in room.board.text
    assert Screen(room.url, screen.client).nickname == name


def test_removing_one_of_300_makes_one_place(room):
    stored = SchoolClass.objects.get()
    Pupil.objects.bulk_create(Pupil(room=stored, owner=name, nickname=name) for name in NICKNAMES)
    screen = Screen(room.url)
    assert "is full: it has 300" in screen.page.text
    teacher_presses(room, "Remove")
    assert "is full" not in screen.poll().text
    screen.press("Join the class")
    assert screen.nickname.removeprefix("New ") in NICKNAMES
    teacher_presses(room, "Put back")
    assert (len(room.rows), "The class is full" in room.board.text) == (300, True)


def test_the_board_says_who_has_gone(room):
    screen = Screen(room.url, room.join())
    name, seen = screen.nickname, room.board.one(id="seen")["value"]
    screen.press("Leave")
    board = html(room.teacher.get(room.board_url, {"seen": seen}, headers=HTMX))
    assert board.one(id="count").text == "1 joined · 1 gone"
    assert board.one(css="roll").text.endswith(f"{name} (gone)")


def test_a_game_from_a_class_that_was_left_is_not_offered_but_opens_and_does_not_count(room):
    guest = room.begin_the_deal()
    assert guest.url in guest.client.get("/").text
    guest.client.post((later := Room()).url)
    assert guest.url not in guest.client.get("/").text
    assert f"in class {later.url.split('/')[2]}" in Screen(room.url, guest.client).page.text
    page = guest.open(guest.url)
    assert ("will not count" in page.text, page.all(id="following")) == (True, [])
    guest.play_out()
    assert room.rows[0]["Good calls"] == ""


def test_the_teacher_gives_a_place_back_with_its_game_and_first_answers(room):
    old = room.begin_the_deal()
    room.steer(go="bet")
    room.answer(old.client, "guess", "bad")
    new = room.begin_the_deal()
    new.play_out()
    room.steer(go="bet")
    room.answer(new.client, "guess", "good")
    room.answer(new.client, "tries")
    (first, second), screen = room.rows, Screen(room.url, new.client)
    for verdict, name in (("No", second["Nickname"]), ("it is them", first["Nickname"])):
        screen.press("Ask your teacher", claim=first["Nickname"])
        assert "have asked" in screen.poll().text
        assert "1 asking" in room.board.one(id="count").text
        Room().steer(grant=room.board.one(name="grant")["value"])
        assert len(room.rows) == 2
        button = room.board.one(name="refuse" if verdict == "No" else "grant")
        room.steer(**{button["name"]: button["value"]})
        assert ("have asked" in screen.poll().text, screen.nickname) == (False, name)
    assert room.rows == [first | {"Lucky tries in 21": second["Lucky tries in 21"]}]
    assert not Screen(room.url, old.client).nickname
    room.steer(go="deal")
    assert new.client.post(room.url, {"question": "deal"}, follow=True).wsgi_request.path == old.url
    assert SavedGame.objects.count() == 2


def test_a_place_is_given_back_without_the_claim_that_it_had_made(room):
    screens = [Screen(room.url, room.join()) for _ in range(3)]
    names = [screen.nickname for screen in screens]
    for screen, name in zip(screens[1:], names, strict=False):
        screen.press("Ask your teacher", claim=name)
    room.steer(grant=room.board.all(name="grant")[1]["value"])
    assert ("have asked" in screens[2].poll().text, screens[2].nickname) == (False, names[1])


def test_a_pupil_cut_short_by_the_reveal_sees_their_own_marks_and_is_told_once(room):
    pupil = room.join()
    room.steer(go="puzzles")
    marks = room.answer(pupil, "puzzle-1", "nothing").one(css="pips").text
    room.steer(reveal="puzzles")
    assert "was not counted" in room.answer(pupil, "puzzle-2", "nothing").text
    screen = Screen(room.url, pupil)
    assert "was not counted" not in screen.page.text
    assert screen.page.one(css="pips").text == marks
    screen.open(room.url + screen.page.one(id="work").one("a", "button")["href"])
    assert screen.page.all(id="verdict")


def test_a_board_that_is_open_learns_of_a_new_private_link(room):
    poll, second = room.board.one(id="following")["hx-get"], Client()
    second.get(room.board.one(id="private-link").text)
    assert not room.teacher.get(poll, headers=HTMX).has_header("HX-Refresh")
    second.post(room.board_url, {"new-link": "yes"})
    assert room.teacher.get(poll, headers=HTMX).has_header("HX-Refresh")


def test_delete_names_its_class_and_a_code_of_punctuation_gets_a_message(room):
    assert room.url.split("/")[2] in room.board.one(name="delete").text
    assert "six letters" in html(Client().get("/class/", {"code": "?!"})).one(id="wrong").text
    assert not html(Client().get("/class/")).all(id="wrong")
