"""Every form, fuzzed: what is sound is done, and what is not is refused with its reason."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import example, given, settings
from hypothesis import strategies as st

from play.models import SavedGame
from rulebook.content.library import edition_of
from rulebook.display.questions import unaskable
from rulebook.engine import GAMES
from rulebook.engine.reader import read_record
from rulebook.engine.record import RefusedMove
from rulebook.text.toml_text import BadRecord
from tests.support.site import HTMX, html

DEMO = edition_of("snap").demos["snap-8"].path.read_text(encoding="utf-8")
TEXT = st.text(st.characters(codec="utf-8"), max_size=12)
# No field takes any of these.
JUNK = st.sampled_from(["-1", "²", "\0", "9" * 5000, "1e9"]) | TEXT.map("{0}<{0}".format)
GAME = st.sampled_from(list(GAMES))
HEADERS = st.sampled_from([{}, HTMX])
METHOD = st.sampled_from(["get", "post"])
SOUND = {  # In either game, and in any combination.
    "people": ["1", "2"],
    "bots": ["", "3"],
    "cards": ["24"],
    "level": ["gentle", "sharp"],
    "pace": ["turns", "live"],
    "hints": ["on", "off"],
    "wait": ["always"],
    "seed": ["0", "24", "٣"],
    "shuffle": ["barren-pass"],
}
SETTINGS = st.fixed_dictionaries({}, optional={n: st.sampled_from(v) for n, v in SOUND.items()})
COMPLAINT = "Choose one of these|Give a whole number"


def junk_in(*names):
    return st.dictionaries(st.sampled_from(names), JUNK, max_size=3)


@given(GAME, SETTINGS, junk_in(*SOUND), junk_in("once", "step", "page"), METHOD, HEADERS)
def test_a_game_starts_unless_a_setting_is_wrong(guest, game, sound, wrong, idle, method, headers):
    before = SavedGame.objects.count()
    form = {"game": game} | sound | wrong | idle
    response = getattr(guest.client, method)("/play/", form, follow=True, headers=headers)
    page, starts = html(response), method == "post" and not wrong
    assert response.status_code == 200
    assert SavedGame.objects.count() - before == len(page.all(id="game")) == starts
    assert bool(re.search(COMPLAINT, page.text)) == bool(wrong)
    if not headers:
        assert len(page.all(css="errorlist")) == len(wrong)


@given(st.sampled_from(["game", "demo", "review"]), JUNK, METHOD, HEADERS)
def test_an_unknown_game_demo_or_review_is_not_found(guest, name, junk, method, headers):
    form = {"game": "snap"} | {name: junk}
    assert getattr(guest.client, method)("/play/", form, headers=headers).status_code == 404
    assert not SavedGame.objects.exists()


@settings(max_examples=40)
@given(GAME, junk_in("step", "answer", "once"), junk_in("seat", "level", "pace", "hints", "wait"))
def test_a_demo_is_taken_over_unless_a_setting_is_wrong(guest, game, idle, wrong):
    before = SavedGame.objects.count()
    form = {"game": game, "demo": f"{game}-5"} | idle | wrong
    page = html(guest.client.post("/play/", form, follow=True))
    assert SavedGame.objects.count() - before == len(page.all(id="game")) == (not wrong)
    assert len(page.all(css="errorlist")) == len(wrong)


def pressed(guest, form, headers):
    """How far the game moved on, and whether the answer carries a notice."""
    before = guest.saved.position
    response = guest.client.post(
        guest.url, {"position": before} | form, follow=True, headers=headers
    )
    assert response.status_code == 200
    guest.page = html(response)
    return guest.saved.position - before, bool(guest.page.all(css="notice"))


@given(GAME, junk_in("move", "position"), junk_in("ms", "seat"), HEADERS)
def test_a_press_counts_unless_its_move_or_position_is_wrong(guest, game, wrong, idle, headers):
    guest.start(game, pace="live", seed=0)
    for move in ("turn", GAMES[game].chief_call):
        result = pressed(guest, {"move": move} | wrong | idle, headers)
        assert result == ((0, True) if wrong else (1, False))


@settings(max_examples=20)
@given(JUNK, HEADERS)
def test_an_unknown_pace_changes_nothing(guest, junk, headers):
    guest.start(pace="live", seed=0)
    before = guest.saved.options
    assert pressed(guest, {"pace": junk}, headers) == (0, False)
    assert guest.saved.options == before


def sound_record(raw):
    try:
        record = read_record(raw)
        list(record.replay())
    except (BadRecord, RefusedMove):
        return None
    return None if list(unaskable(record)) else record


@given(st.integers(0, len(DEMO)), st.integers(0, 12), TEXT | JUNK)
@example(0, 0, "")
def test_a_pasted_record_is_kept_whole_or_handed_back_with_a_reason(guest, at, cut, junk):
    guest.client.cookies.clear()
    text = DEMO[:at] + junk + DEMO[at + cut :]
    response = guest.bring(text)
    if record := sound_record(text.encode()):
        ((review, _),) = response.redirect_chain
        kept = guest.client.get(review.replace("review/", "record.toml"))
        assert read_record(kept.content) == record
    else:
        page = html(response)
        assert page.one(id="error").text
        assert page.one("textarea").text == " ".join(text.split())


@given(st.binary(min_size=1, max_size=40))
def test_a_file_that_is_no_record_is_refused_and_the_box_is_not_lost(guest, raw):
    form = {"text": "my own words", "older": "text", "file": SimpleUploadedFile("record.toml", raw)}
    page = html(guest.client.post("/replay/", form))
    assert page.one(id="error").text.startswith("In your file: ")
    assert "my own words" in page.text
    assert not SavedGame.objects.exists()


@given(st.integers(0, 12) | JUNK, junk_in("answer"), HEADERS)
def test_a_demo_opens_at_the_nearest_step(guest, step, idle, headers):
    last = len(read_record(DEMO.encode()).moves)
    nearest = min(step, last) if isinstance(step, int) else last if step.isdecimal() else 0
    query = {"step": step} | idle
    response = guest.client.get("/demos/snap/snap-8/", query, follow=True, headers=headers)
    assert f"Step {nearest} of {last}" in response.text


@pytest.mark.parametrize(
    ("url", "names"),
    [("/learn/snap/", "stage moves move slips"), ("/classroom/bet/", "tries runs")],
)
@settings(max_examples=40)
@given(data=st.data(), headers=HEADERS)
def test_junk_in_an_address_gives_the_page_as_it_begins(guest, url, names, data, headers):
    query = data.draw(junk_in(*names.split()))
    plain, junked = (guest.client.get(url, each, headers=headers) for each in ({}, query))
    page, numbers = html(junked), {"stage", "slips", "tries"}
    said = "".join(f"{notice.text} " for notice in page.all(id="link-faults"))
    assert (junked.status_code, page.text.replace(said, "")) == (200, html(plain).text)
    if not (headers and "bet" in url):  # That answer is only a part of the page.
        named = {name for name in numbers if f"link’s {name}," in said}
        assert named == {name for name in numbers & {*query} if not query[name].isdecimal()}


@given(JUNK, HEADERS)
def test_an_unknown_example_is_not_found(guest, junk, headers):
    assert guest.client.get("/replay/", {"example": junk}, headers=headers).status_code == 404
