"""A class, without JavaScript. CI runs these on PostgreSQL too."""

import csv
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO
from random import Random
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from play.models import Answer, Pupil, SavedGame, SchoolClass
from play.school.activities import ACTIVITIES
from play.school.names import new_nickname
from play.school.register import Work
from play.school.results import results_csv
from tests.support.puzzles import solve_shown
from tests.support.site import HTMX, Guest, html


class Room:
    def __init__(self):
        self.teacher = Client()
        self.board_url = self.teacher.post("/class/").url
        self.url = self.board_url.removesuffix("board/")

    def steer(self, **press):
        return html(self.teacher.post(self.board_url, press, follow=True))

    @property
    def board(self):
        return html(self.teacher.get(self.board_url))

    @property
    def rows(self):
        text = self.teacher.get(f"{self.url}results.csv").content.decode("utf-8-sig")
        return list(csv.DictReader(StringIO(text)))

    def join(self):
        pupil = Client()
        pupil.post(self.url)
        return pupil

    def answer(self, pupil, question, answer=""):
        return html(pupil.post(self.url, {"question": question, "answer": answer}, follow=True))


@pytest.fixture
def room(db):
    return Room()


def test_a_code_may_be_typed_anyhow(room):
    code = SchoolClass.objects.get().code
    typed = Client().get("/class/", {"code": f" {code[:3].lower()}-{code[3:]} "}, follow=True)
    assert typed.redirect_chain[-1][0] == room.url
    assert "Join the class" in Client().get(room.url.lower().rstrip("/"), follow=True).text


def test_thirty_nicknames_begin_differently_and_three_hundred_are_distinct():
    taken, dice = [], Random(0)
    for _ in range(300):
        taken.append(new_nickname(taken, dice))
    assert (len({name.split()[0] for name in taken[:30]}), len(set(taken))) == (30, 300)


def test_a_doubled_press_opens_one_class(db):
    urls = {Client().post("/class/", {"once": "a" * 32}).url for _ in range(2)}
    assert (len(urls), SchoolClass.objects.count()) == (1, 1)


def test_presses_that_race_count_once(transactional_db):
    room, pupil = Room(), Client()
    pupil.get(room.url)

    def race(*forms):
        def press(form):
            twin = Client()
            twin.cookies = pupil.cookies
            try:
                return twin.post(room.url, form).status_code
            finally:
                connection.close()

        with ThreadPoolExecutor(len(forms)) as pool:
            assert set(pool.map(press, forms)) == {302}

    race(*[{}] * 4)
    room.steer(go="deal")
    race(*[{"question": "deal"}] * 4)
    room.steer(go="bet")
    race(*[{"question": "guess", "answer": answer} for answer in ("good", "bad") * 2])
    assert [model.objects.count() for model in (Pupil, SavedGame)] == [1, 1]
    assert sorted(Answer.objects.values_list("question", flat=True)) == ["began", "guess"]


def test_only_a_first_answer_to_the_question_being_asked_counts(room):
    pupil = room.join()
    room.answer(pupil, "guess", "good")
    room.steer(go="bet")
    for question, answer in [("tries", "x"), ("guess", "=1+1"), ("", "bad"), ("before", "pile")]:
        room.answer(pupil, question, answer)
    assert not Answer.objects.exists()
    room.answer(pupil, "guess", "bad")
    room.answer(pupil, "guess", "good")
    first, second = (room.answer(pupil, "tries").one(css="tries").text for _ in range(2))
    assert first == second
    (row,) = room.rows
    assert (row["Guess at the bet"], row["Lucky tries in 21"]) == ("Bad bet", str(first.count("4")))


def test_the_engine_marks_the_puzzles_and_the_board_shows_them_only_when_revealed(room):
    careful, silent, _idle = room.join(), room.join(), room.join()
    room.steer(go="puzzles")
    right = []
    for question in (f"puzzle-{n}" for n in range(1, 7)):
        right.append(solve_shown(html(careful.get(room.url)).one(id="work")))
        assert "Right:" in room.answer(careful, question, right[-1]).text
        room.answer(silent, question, "nothing")
    assert "2 of 3 finished" in room.board.text
    assert not room.board.all(css="markbook") + room.board.all(css="counts")
    board = room.steer(reveal="puzzles")
    marks = [
        "".join(cell.text for cell in row.all("td")) for row in board.one(css="markbook").all("tr")
    ]
    assert marks[1:] == ["✓" * 6, "".join("✓" if a == "nothing" else "✗" for a in right), "·" * 6]
    assert "most missed: puzzle 1" in board.text
    assert board.one(id="its-demo")["href"].startswith("/demos/combination/")
    assert [row["Puzzles right"] for row in room.rows] == ["6", str(right.count("nothing")), ""]
    assert not room.steer(cover="puzzles").all(css="markbook")


@pytest.mark.parametrize(
    ("go", "question", "answer"), [("bet", "guess", "bad"), ("editor", "before", "card")]
)
def test_votes_are_hidden_until_revealed(room, go, question, answer):
    room.steer(go=go)
    room.answer(room.join(), question, answer)
    assert not room.board.all(css="counts")
    assert [bar["value"] for bar in room.steer(reveal=go).all(css="counts")[0].all("progress")] == [
        "0",
        "1",
    ]


def test_the_deal_is_one_go_and_its_result_outlives_the_game(room):
    guest = Guest()
    guest.client = room.join()
    room.steer(go="deal")
    guest.open(guest.client.post(room.url, {"question": "deal"}).url)
    assert guest.page.all("a", "back")[0]["href"] == room.url
    line = guest.play_out().one(id="result-line").text
    SavedGame.objects.all().delete()
    assert guest.client.post(room.url, {"question": "deal"}).url == room.url
    (row,) = room.rows
    calls = (
        f"{row['Good calls']} good, {row['Missed calls']} missed, {row['Mistaken calls']} mistaken"
    )
    assert line == f"Combination, deal 1882, gentle: {row['Deal']}. Calls: {calls}."
    assert f"{row['Deal']} {calls}" in room.board.text


def test_a_poll_with_no_news_is_one_query_and_no_page(room, django_assert_num_queries):
    pupil = room.join()
    seen = room.board.one(id="seen")["value"]
    polls = [(pupil, f"{room.url}follow/?at=join"), (room.teacher, f"{room.board_url}?seen={seen}")]
    for client, url in polls:
        with django_assert_num_queries(1):
            assert client.get(url, headers=HTMX).status_code == 204
    room.steer(go="bet")
    moved, redrawn = (client.get(url, headers=HTMX) for client, url in polls)
    assert moved["HX-Redirect"] == room.url
    assert "0 of 1 finished" in html(redrawn).text


def test_the_teacher_removes_a_pupil_closes_the_door_hides_names_and_deletes(room):
    gone, stays = room.join(), room.join()
    first, second = Pupil.objects.order_by("pk")
    room.steer(door="closed")
    assert first.nickname not in room.steer(remove=first.pk).text
    assert "door is closed" in gone.post(room.url).text
    assert second.nickname in stays.get(room.url).text
    for go in ("join", "deal", "puzzles"):
        room.steer(names="hidden")
        room.steer(reveal=go)
        assert second.nickname not in room.steer(go=go).raw
    room.steer(door="open")
    assert gone.post(room.url).status_code == 302
    room.steer(delete="yes")
    assert not Pupil.objects.exists()
    left = stays.get(f"{room.url}follow/?at=puzzles", headers=HTMX)["HX-Redirect"]
    assert "That class has ended" in stays.get(left, follow=True).text


def test_the_board_steps_through_the_activities_and_no_further(room):
    titles = []
    while onward := room.board.all("button", id="next"):
        titles.append(room.steer(step=onward[0]["value"]).one("h1").text)
    assert titles == [each.title for each in ACTIVITIES.values()][1:]
    assert room.steer(step="6").one("h1").text == "One last question"
    assert room.steer(step=room.board.one(id="prev")["value"]).one("h1").text == "Be the editor"


@pytest.mark.parametrize(("url", "first"), [("/classroom/", "Teachers"), ("/class/", "Pupils")])
def test_teach_opens_finds_and_lists_classes_at_both_addresses(room, url, first):
    board = room.teacher.post(url).url
    page = html(room.teacher.get(url))
    assert {link["href"] for link in page.all("a", "class-code")} == {board, room.board_url}
    assert page.all("h2")[0].text == first
    assert Client().get(url, {"code": room.url.split("/")[2]}).url == room.url


def test_one_teacher_cannot_remove_anothers_pupil(room):
    room.join()
    Room().steer(remove=Pupil.objects.get().pk)
    assert Pupil.objects.exists()


def test_an_address_that_works_only_here_says_what_to_do(room, settings, monkeypatch):
    def notices(host):
        return html(room.teacher.get(room.board_url, headers={"Host": host})).all(css="notice")

    assert "--host 0.0.0.0" in notices("localhost:8000")[0].text
    settings.ALLOWED_HOSTS = ["*"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip="192.0.2.7")])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    link = notices("127.0.0.1:8000")[0].one("a")["href"]
    assert link.startswith(f"http://192.0.2.7:8000{room.board_url}?key=")
    assert not notices("192.0.2.7:8000")


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t=", "\r="])
def test_no_cell_can_become_a_formula(start):
    raw = results_csv([Work(1, f'{start}SUM(1,"2")', {})])
    assert raw.startswith(b"\xef\xbb\xbfNickname,")
    _, row = csv.reader(StringIO(raw.decode("utf-8-sig"), newline=""))
    assert row[0] == f'\'{start}SUM(1,"2")'


class TestLimits:
    @pytest.mark.parametrize(
        ("limit", "words"),
        [
            ("MOST_CLASSES", "Delete one"),
            ("MOST_CLASSES_A_DAY", "your network today"),
            ("MOST_CLASSES_ON_SITE", "no room"),
        ],
    )
    def test_on_classes(self, room, monkeypatch, limit, words):
        monkeypatch.setattr(f"play.school.register.{limit}", 1)
        assert words in room.teacher.post("/class/").text
        assert SchoolClass.objects.count() == 1

    def test_on_pupils(self, room, monkeypatch):
        monkeypatch.setattr("play.school.register.MOST_PUPILS", 1)
        room.join()
        assert "is full" in Client().post(room.url).text


def test_clearing_out_deletes_a_class_after_thirty_days(room, capsys):
    room.steer(go="bet")
    room.answer(room.join(), "guess", "bad")
    for days, flags, left in [(29, [], 1), (31, ["--dry-run"], 1), (31, [], 0)]:
        SchoolClass.objects.update(opened=timezone.now() - timedelta(days=days))
        call_command("clear_old_games", *flags)
        assert [model.objects.count() for model in (SchoolClass, Pupil, Answer)] == [left] * 3
    assert capsys.readouterr().out.endswith("Deleted 1 class.\n")
