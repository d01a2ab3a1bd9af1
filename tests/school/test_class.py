"""A class, without JavaScript. CI runs these on PostgreSQL too."""

import csv
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO, StringIO
from random import Random
from types import SimpleNamespace
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.db import connection
from django.test import Client

from play.models import Answer, Keyholder, Pupil, SavedGame, SchoolClass
from play.models.classes import NotAsked
from play.school.activities import ACTIVITIES
from play.school.register import new_nickname
from play.school.results import as_csv, as_xlsx
from play.storage.opening import options_of
from tests.support.puzzles import solve_shown
from tests.support.site import HTMX, Guest, html

OWN_DEAL = 1_000_000_039  # A short game, whether the pupil calls or not.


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

    def begin_the_deal(self):
        SchoolClass.objects.update(deal=OWN_DEAL)
        guest = Guest()
        guest.client = self.join()
        self.steer(go="deal")
        guest.open(guest.client.post(self.url, {"question": "deal"}).url)
        return guest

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
    SchoolClass.objects.update(puzzles=10**12)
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
    missed = next(n for n, answer in enumerate(right, 1) if answer != "nothing")
    assert f"most missed: puzzle {missed}" in board.text
    assert board.one(css="most-missed").all("a")[0]["href"].startswith("/rules/combination/#")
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
    guest = room.begin_the_deal()
    assert guest.page.all("a", "back")[0]["href"] == room.url
    line = guest.play_out().one(id="result-line").text
    SavedGame.objects.all().delete()
    assert guest.client.post(room.url, {"question": "deal"}).url == room.url
    (row,) = room.rows
    calls = (
        f"{row['Good calls']} right, {row['Missed calls']} missed, {row['Mistaken calls']} false"
    )
    assert line == f"Combination, against Ada: {row['Deal']}. Calls: {calls}."
    assert f"{row['Deal']} {calls}" in room.board.text


def test_deleting_a_bad_game_and_joining_again_gives_no_second_go(room):
    pupil = room.begin_the_deal().client
    SavedGame.objects.all().delete()
    pupil.post("/class/", {"leave": "yes"})
    pupil.post(room.url)
    room.steer(remove=Pupil.objects.get().pk)
    pupil.post(room.url)
    assert "only one go" in room.answer(pupil, "deal").text
    assert (SavedGame.objects.count(), [row["Deal"] for row in room.rows]) == (0, ["game deleted"])


def test_a_class_has_one_deal_of_its_own_whose_number_pupils_never_see(room):
    Room()
    numbers = [n for both in SchoolClass.objects.values_list("deal", "puzzles") for n in both]
    assert len({*numbers}) == 4
    assert Client().get("/puzzles/combination/", {"set": min(numbers)}).status_code == 400
    guest, _ = room.begin_the_deal(), room.begin_the_deal()
    first, second = SavedGame.objects.all()
    assert first.start == second.start
    guest.play_out()
    game = SavedGame.objects.exclude(closed="").get().get_absolute_url()
    pages = [guest.client.get(url) for url in (game, f"{game}record.toml", "/play/", room.url)]
    pages += [guest.client.get(f"{game}review/"), guest.client.post(f"{game}share/", follow=True)]
    assert [page.request for page in pages if str(OWN_DEAL) in page.text] == []


def test_a_class_from_before_keeps_the_public_deal_and_puzzles(room):
    old = SchoolClass.objects.get()
    SchoolClass(pk=old.pk, code=old.code, owner=old.owner, activity="deal").save()
    room.answer(room.join(), "deal")
    options = options_of(SavedGame.objects.get())
    assert (options.seed, options.shared) == (1882, True)
    public, own = (room.teacher.get(f"{url}answers/") for url in ("/classroom/", room.url))
    assert html(own).one(id="puzzles").text == html(public).one(id="puzzles").text


def test_only_the_teacher_prints_a_sheet_and_answers_that_match_the_screens(room):
    SchoolClass.objects.update(puzzles=10**12 + 1)
    pupil = room.join()
    room.steer(go="puzzles")
    sheet, answers = (html(room.teacher.get(room.url + p)) for p in ("pupil-sheet/", "answers/"))
    printed = sheet.one(css="paper-puzzles").all("li")
    solved = [solve_shown(puzzle) for puzzle in printed]
    assert solved == [each.text.lower().strip("!.") for each in answers.one(id="puzzles").all("b")]
    for number, (puzzle, right) in enumerate(zip(printed, solved, strict=True), 1):
        assert html(pupil.get(room.url)).one(css="story").text in puzzle.text
        assert "Right:" in room.answer(pupil, f"puzzle-{number}", right).text
    public = html(pupil.get("/classroom/pupil-sheet/")).one(css="paper-puzzles")
    assert public.text != sheet.one(css="paper-puzzles").text
    for part in ("pupil-sheet/", "answers/", "results.xlsx"):
        assert pupil.get(room.url + part).status_code == 404


def test_a_deal_finished_after_the_teacher_moves_on_never_counts(room):
    guest = room.begin_the_deal()
    room.steer(go="bet")
    onward = guest.client.get(f"{room.url}follow/?at=deal", headers=HTMX)["HX-Redirect"]
    assert "was not counted" in guest.client.get(onward).text
    guest.play_out()
    game = SavedGame.objects.get().get_absolute_url()
    assert "will not count" in guest.client.get(game).text
    room.steer(go="deal")
    guest.client.get(game)
    assert "does not count" in guest.client.get(room.url).text
    assert room.board.one(css="deal-results").one("small").text == "finished too late"
    assert room.rows[0]["Deal"] == "finished too late"


@pytest.mark.parametrize("press", [{"go": "bet"}, {"reveal": "puzzles"}])
def test_an_answer_after_moving_on_or_revealing_does_not_count_and_the_pupil_is_told(room, press):
    pupil = room.join()
    room.steer(go="puzzles")
    room.steer(**press)
    assert pupil.get(f"{room.url}follow/?at=puzzles", headers=HTMX).has_header("HX-Redirect")
    told = room.answer(pupil, "puzzle-1", "nothing")
    assert "was not counted" in told.one(css="notice").text
    assert not told.all(name="question", value="puzzle-1")
    assert not Answer.objects.exists()
    room.steer(go="puzzles")
    room.steer(cover="puzzles")
    assert room.answer(pupil, "puzzle-1", "nothing").all(id="verdict")
    assert bool(room.rows[0]["Puzzle 1 answer"]) == ("go" in press)


def test_a_pupil_may_watch_why_and_come_back_to_the_same_answer(room):
    pupil = room.join()
    room.steer(go="puzzles")
    marked = room.answer(pupil, "puzzle-1", "nothing")
    played = html(pupil.get(marked.one(css="why")["href"]))
    assert played.one(css="told").text
    back = html(pupil.get(played.one(css="back")["href"]))
    assert back.one(id="verdict").text == marked.one(id="verdict").text


def test_an_answer_that_crosses_the_teachers_press_does_not_count(room):
    room.join()
    room.steer(go="bet")
    pupil = Pupil.objects.select_related("room").get()
    room.steer(reveal="bet")
    with pytest.raises(NotAsked):
        pupil.keep_answer("bet", "guess", "bad")


def test_the_second_vote_counts_only_after_watching(room):
    pupil = room.join()
    room.steer(go="editor")
    room.answer(pupil, "before", "card")
    for step, wanted in [(2, ""), (3, "Only the top card")]:
        pupil.get(room.url, {"step": step})
        room.answer(pupil, "after", "card")
        assert room.rows[0]["Reading after"] == wanted


def test_removing_a_pupil_can_be_undone_and_moves_no_button(room):
    pupil, _ = room.join(), room.join()
    room.steer(go="bet")
    room.answer(pupil, "guess", "bad")
    rows, pks = room.rows, [str(each.pk) for each in Pupil.objects.order_by("pk")]
    buttons = room.steer(remove=pks[0]).one(id="pupils").all("button")
    assert [(b["name"], b["value"]) for b in buttons] == [("put-back", pks[0]), ("remove", pks[1])]
    assert room.rows == rows[1:]
    room.steer(**{"put-back": pks[0]})
    assert room.rows == rows
    assert html(pupil.get(room.url)).one(id="nickname").text == rows[0]["Nickname"]


def test_a_tablet_is_in_one_class_at_a_time_and_can_start_afresh(room):
    tablet, later = room.join(), Room()
    assert f"Carry on as {room.rows[0]['Nickname']}" in tablet.get("/class/").text
    assert "Carry on as" not in tablet.post("/class/", {"leave": "yes"}, follow=True).text
    tablet.post(room.url)
    tablet.post(later.url)
    assert not html(tablet.get(room.url)).all(id="nickname")
    assert (len(room.rows), len(later.rows)) == (1, 1)


def test_a_second_computer_lists_the_board_until_the_link_is_replaced(room):
    def link():
        return room.board.one(id="private-link").text

    old, second, onlooker = link(), Client(), Client()
    for browser in (second, onlooker):
        browser.get(old)
        assert room.board_url in browser.get("/classroom/").text
    second.post(room.board_url, {"new-link": "yes"})
    opened = [each.get(old, follow=True).status_code for each in (second, onlooker)]
    assert opened == [200, 404]
    assert room.board_url not in onlooker.get("/classroom/").text
    assert onlooker.get(link(), follow=True).status_code == 200


def test_deleting_a_class_leaves_only_its_pupils_own_games(room):
    pupil = room.begin_the_deal()
    pupil.play_out()
    Client().get(room.board.one(id="private-link").text)
    stored = (SchoolClass, Keyholder, Pupil, Answer)
    assert all(model.objects.exists() for model in stored)
    SchoolClass.objects.all().delete()
    assert not any(model.objects.exists() for model in stored)
    assert pupil.open(pupil.url).all(id="result")


def test_the_spreadsheet_has_the_same_cells_as_the_csv(room):
    pupil = room.join()
    room.steer(go="bet")
    room.answer(pupil, "guess", "bad")
    room.answer(pupil, "tries")
    book = ZipFile(BytesIO(room.teacher.get(f"{room.url}results.xlsx").content))
    words = [each[0].text for each in ElementTree.fromstring(book.read("xl/sharedStrings.xml"))]
    sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    headings, cells = (
        {c.get("r")[:-1]: words[int(c[0].text)] if c.get("t") else int(c[0].text) for c in row}
        for row in sheet.findall(".//{*}row")
    )
    (row,) = room.rows
    assert [*headings.values()] == [*row]
    assert {headings[column]: cell for column, cell in cells.items()} == {
        "Nickname": row["Nickname"],
        "Guess at the bet": "Bad bet",
        "Lucky tries in 21": int(row["Lucky tries in 21"]),
    }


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
    assert first.nickname not in room.steer(remove=first.pk).one(css="board-screen").text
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
    ended = html(stays.get(left, follow=True))
    assert ("That class has ended" in ended.text, ended.one(id="code")["value"]) == (True, "")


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
    assert not Pupil.objects.get().removed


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
    raw = as_csv(table := [["Nickname", "Deal"], [f'{start}SUM(1,"2")', None]])
    assert b"<f>" not in ZipFile(BytesIO(as_xlsx(table))).read("xl/worksheets/sheet1.xml")
    assert raw.startswith(b"\xef\xbb\xbfNickname,")
    _, row = csv.reader(StringIO(raw.decode("utf-8-sig"), newline=""))
    assert row[0] == f'\'{start}SUM(1,"2")'


class TestLimits:
    @pytest.mark.parametrize(
        ("limit", "words"),
        [
            ("MOST", "Delete one"),
            ("MOST_A_DAY", "your network today"),
            ("MOST_ON_SITE", "no room"),
        ],
    )
    def test_on_classes(self, room, monkeypatch, limit, words):
        monkeypatch.setattr(SchoolClass, limit, 1)
        assert words in room.teacher.post("/class/").text
        assert SchoolClass.objects.count() == 1

    def test_on_pupils(self, room, monkeypatch):
        monkeypatch.setattr("play.school.register.MOST_PUPILS", 1)
        room.join()
        assert "is full" in Client().post(room.url).text
