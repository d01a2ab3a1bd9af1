"""A class in the room, on a real server."""

import csv
import sqlite3
from contextlib import ExitStack, closing
from io import BytesIO, StringIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from play.models import SchoolClass
from play.school import register
from tests.support.browser import ATTENTIVE, look, press, stop_the_clock
from tests.support.puzzles import solve
from tests.support.server import serving

POLL_MS = 2000


def polled(page, *until):
    """Let one poll happen, and wait for what it should bring."""
    page.clock.run_for(POLL_MS)
    for words in until:
        expect(page.locator("main")).to_contain_text(words)
    page.wait_for_load_state()
    look(page)


def open_class(teacher, site):
    teacher.goto(f"{site}/class/")
    teacher.get_by_role("button", name="Open a class").click()
    teacher.wait_for_url("**/board/")
    return teacher.url.removesuffix("board/")


def join(page, room):
    page.goto(room)
    page.get_by_role("button", name="Join the class").click()
    return page.locator("#nickname").inner_text()


def play_the_deal(page):
    page.get_by_role("button", name="Play the deal").click()
    page.wait_for_url("**/play/*-*/")
    while button := page.evaluate(ATTENTIVE, False):
        if page.locator(".settling").count():
            page.clock.run_for(400)
        press(page, button)
    line = page.locator("#result-line").inner_text()
    page.clock.run_for(700)  # The end screen ignores a finger that was still playing.
    page.get_by_text("Back to your class").click()
    return line.split(": ")[1].removesuffix(". Calls")


def choose(page, label):
    asked = page.locator('[name="question"]').get_attribute("value")
    page.get_by_role("button", name=label).click()
    expect(page.locator(f'[name="question"][value="{asked}"]')).to_have_count(0)
    look(page)


def answer_puzzles(page, careful, count=6):
    """Returns whether each was right, by the rules."""
    rights = []
    for _ in range(count):
        cards = page.locator("[data-card]").evaluate_all("all => all.map((c) => c.dataset.card)")
        right = solve("combination", page.locator(".story").inner_text(), dict(enumerate(cards)))
        choose(page, right if careful else "nothing")
        rights.append(careful or right == "nothing")
        page.click("#go")
        expect(page.locator("#verdict")).to_have_count(0)
        look(page)
    return rights


@pytest.mark.slow
def test_a_whole_lesson_with_a_latecomer_a_reload_and_a_restart(window, tmp_path):
    teacher = window(reduced_motion="reduce")
    first, second = (window(375, 667, reduced_motion="reduce") for _ in range(2))
    late = window(375, 667, java_script_enabled=False)
    for page in (teacher, first, second):
        stop_the_clock(page)

    def reveal():
        teacher.click("#reveal")
        expect(teacher.locator("#reveal")).to_have_text("Hide the answers")

    def move_on(words):
        teacher.click("#next")
        expect(teacher.locator("h1")).to_have_text(words)
        for page in (first, second):
            polled(page, words)

    def counts(table):
        return teacher.locator(f"#{table} b").all_inner_texts()

    with ExitStack() as running:
        server = running.enter_context(serving(tmp_path))
        room = open_class(teacher, server.url)
        with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as database, database:
            database.execute("UPDATE play_schoolclass SET deal = 1882, puzzles = 1000000000")
        names = [join(first, room), join(second, room)]
        polled(teacher, "2 joined", *names)

        move_on("Everyone plays the same deal")
        outcome = play_the_deal(first)
        polled(teacher, "1 of 2 finished", outcome)
        second.get_by_role("button", name="Play the deal").click()  # And is still playing.
        second.wait_for_url("**/play/*-*/")

        move_on("What would you call?")
        second.go_back()  # It does not lead to the game that is over.
        expect(second.locator("h1")).to_have_text("What would you call?")
        first.goto(f"{server.url}/rules/combination/")
        first.get_by_role("link", name="Back to your class").click()
        first.wait_for_url(room)
        marks = [answer_puzzles(first, True), answer_puzzles(second, False, 2)]
        running.close()
        second.get_by_role("button", name="Nothing").click()
        expect(second.locator("#trouble")).to_contain_text("did not answer")
        polled(first, "out of reach")
        teacher.click("#next")
        expect(teacher.locator("#trouble")).to_contain_text("did not answer")
        running.enter_context(serving(tmp_path, server.port))
        polled(first)
        expect(first.locator("#trouble")).to_be_empty()
        second.reload()
        look(second)
        expect(second.locator("#nickname")).to_have_text(names[1])
        marks[1] += answer_puzzles(second, False, 4)
        names.append(join(late, room))
        marks.append(answer_puzzles(late, True, 1))
        polled(teacher, "2 of 3 finished")
        expect(teacher.locator("#trouble")).to_be_empty()
        expect(teacher.locator(".markbook")).to_have_count(0)
        reveal()
        for name, own in zip(names, marks, strict=True):
            wanted = ["✓" if right else "✗" for right in own] + ["·"] * (6 - len(own))
            expect(teacher.locator(".markbook tr", has_text=name).locator("td")).to_have_text(
                wanted
            )

        move_on("Is rule 13 a good bet?")
        late.get_by_role("link", name="Follow the class").click()
        guesses, lucky = ["Good bet", "Good bet", "Bad bet"], []
        for page, guess in zip((first, second, late), guesses, strict=True):
            choose(page, guess)
            choose(page, "Try it 21 times")
            lucky.append(page.locator(".tries .lucky").count())
        reveal()
        expect(teacher.locator("main")).to_contain_text(f"{sum(lucky)} lucky in 63")
        expect(teacher.locator("main")).to_contain_text("It is a bad bet. 6 of the 21 unseen cards")
        assert counts("vote") == ["2", "1"]
        assert teacher.locator(".plot").first.locator("circle").count() == 3

        move_on("Be the editor")
        late.get_by_role("link", name="Follow the class").click()
        heap, top = "The whole heap", "Only the top card"
        votes = [(top, heap), (top, top), (heap, heap)]
        for page, (before, after) in zip((first, second, late), votes, strict=True):
            choose(page, before)
            for step in range(3):
                expect(page.locator(".steps")).to_contain_text(f"Step {step} of 3")
                expect(page.locator("#second-vote")).to_be_hidden()
                box = page.locator("#next").bounding_box()
                page.click("#next")
            if page is first:
                expect(page.locator("#second-vote .choice")).to_be_in_viewport()
                vote = page.locator("#second-vote .choice").bounding_box()
                assert vote["y"] > box["y"] + box["height"]  # One tap too many cannot vote.
            choose(page, after)
        reveal()
        expect(teacher.locator("main")).to_contain_text("1 of 3 changed their mind")
        assert (counts("before"), counts("after")) == (["1", "2"], ["2", "1"])

        move_on("One last question")
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="as CSV").click()
        rows = list(csv.DictReader(StringIO(download.value.path().read_text("utf-8-sig"))))

        # The next class takes the same projector and tablets.
        teacher.get_by_role("button", name="Open the next class").click()
        expect(teacher.locator("#count")).to_have_text("0 joined")
        first.get_by_role("button", name="Leave this class").click()
        expect(first.locator("#code")).to_be_empty()
        expect(first.locator("main")).not_to_contain_text(names[0])
        first.fill("#code", teacher.url.removesuffix("board/"))
        first.keyboard.press("Enter")
        first.get_by_role("button", name="Join the class").click()
        polled(teacher, "1 joined", first.locator("#nickname").inner_text())
    for column, wanted in {
        "Nickname": names,
        "Deal": [outcome, "not finished", ""],
        "Puzzles right": map(sum, marks),
        "Guess at the bet": guesses,
        "Lucky tries in 21": lucky,
        "Reading before": [before for before, _ in votes],
        "Reading after": [after for _, after in votes],
    }.items():
        assert [row[column] for row in rows] == list(map(str, wanted))


def test_thirty_names_fit_a_projector_and_a_puzzle_fits_its_screen(window, live_server):
    page = window(1280, 720, reduced_motion="reduce")
    address = open_class(page, live_server.url)
    SchoolClass.objects.update(puzzles=10**12)
    room = SchoolClass.objects.get()
    for number in range(29):
        register.join(room, str(number))
    join(page, address)
    calls = {"good": 12, "missed": 10, "mistaken": 3}
    for pupil in room.pupils.all():
        result = {"outcome": "came 2nd of 4, in a game won after 123 cards", "won": False, **calls}
        pupil.answers.create(question="deal", value=result)
    for activity in ("join", "deal", "bet", "puzzles"):
        room.change(activity=activity, revealed=["puzzles"])
        page.goto(f"{address}board/")
        names = page.locator(".roll li, .markbook tbody th")
        expect(names).to_have_count(30)
        for part in (names.last, page.locator("#next")):
            expect(part).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")  # As a presenter's remote does.
    expect(page.locator("h1")).to_contain_text("good bet")
    page.keyboard.down("ArrowRight")
    expect(page.locator("h1")).to_have_text("Be the editor")
    sent = []
    page.on("request", lambda request: sent.append(request.method))
    page.keyboard.down("ArrowRight")  # It is still held.
    page.keyboard.up("ArrowRight")
    page.click("#show-code")
    expect(page.locator("#way-in .qr")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.locator("#way-in")).to_be_hidden()
    page.get_by_role("link", name="More tools").click()
    expect(page.get_by_text(f"Delete class {room.code}", exact=True)).to_be_in_viewport()
    page.keyboard.press("PageDown")
    page.click("#removing-fold")
    assert "POST" not in sent
    room.change(activity="puzzles", revealed=[])
    page.set_viewport_size({"width": 390, "height": 664})
    page.context.add_cookies([{"name": "late", "value": "yes", "url": address}])
    page.goto(address)
    expect(page.locator(".notice")).to_contain_text("not counted")
    expect(page.locator("#go")).to_be_in_viewport(ratio=1)
    page.goto(address)
    for width, height in ((844, 340), (390, 664), (820, 1180)):
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator("#go")).to_be_in_viewport(ratio=1)
    assert page.locator("[data-card]").first.bounding_box()["width"] > 820 / 5


def test_the_answers_print_on_one_side(page, live_server):
    room = open_class(page, live_server.url)
    SchoolClass.objects.update(puzzles=10**12)
    for url in ("/classroom/", room):
        page.goto(f"{url}answers/")
        for paper in ("A4", "Letter"):
            assert len(PdfReader(BytesIO(page.pdf(format=paper))).pages) == 1


def test_no_pupil_or_stranger_can_see_or_steer_the_board(window, live_server):
    teacher, pupil, stranger, tablet = (window() for _ in range(4))
    stop_the_clock(teacher)
    room = open_class(teacher, live_server.url)
    name = join(pupil, room)
    private = teacher.locator("#private-link").text_content()
    expect(teacher.locator("#private-link")).to_be_hidden()
    assert private.split("key=")[1] not in pupil.content()
    open_class(stranger, live_server.url)  # Another teacher is a stranger too.
    others_key = stranger.locator("#private-link").text_content().split("key=")[1]
    for page in (pupil, stranger):
        for part in ("board/", "results.csv", "board/?key=", f"board/?key={others_key}"):
            assert page.goto(room + part).status == 404
            assert name not in page.content()
        token = next(c["value"] for c in page.context.cookies() if c["name"] == "csrftoken")
        for press_ in ({"go": "bet"}, {"door": "closed"}, {"delete": "yes"}):
            form = {"csrfmiddlewaretoken": token, **press_}
            assert page.request.post(f"{room}board/", form=form).status == 404
    teacher.reload()
    expect(teacher.locator("h1")).to_have_text("Join the class")
    expect(teacher.locator("#count")).to_have_text("1 joined")

    tablet.goto(private)
    assert tablet.url == f"{room}board/"
    tablet.click("#go-bet")
    expect(tablet.locator("h1")).to_contain_text("good bet")
    teacher.click("#removing-fold")
    polled(teacher, "good bet")
    expect(teacher.get_by_role("button", name=f"Remove {name}")).to_be_visible()
