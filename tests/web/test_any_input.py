"""Every form, fuzzed: an answer or a clear error, never a crash."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from tests.support.site import HTMX, html

DEMO = edition_of("snap").demos["snap-8"].path.read_text(encoding="utf-8")
WORDS = [
    "0",
    "1",
    "24",
    "-1",
    "²",
    "٣",
    "\0",
    "9" * 5000,
    "live",
    "sharp",
    "snap-2",
    "next",
    "finish",
]
TEXT = st.sampled_from([*WORDS, *GAMES]) | st.text(st.characters(codec="utf-8"), max_size=12)
HEADERS = st.sampled_from([{}, HTMX])


def fields(names):
    return st.dictionaries(st.sampled_from(names.split()), TEXT, max_size=4)


def check(response):
    assert response.status_code in (200, 404)
    assert html(response).text if "html" in response["Content-Type"] else response.text


@given(
    st.sampled_from(list(GAMES)),
    fields(
        "game people seat wait once bots cards level pace hints seed shuffle demo review step page"
    ),
    st.sampled_from(["get", "post"]),
    HEADERS,
)
def test_setting_up(guest, game, given, method, headers):
    send = getattr(guest.client, method)
    check(send("/play/", {"game": game} | given, follow=True, headers=headers))


@given(
    st.sampled_from(list(GAMES)),
    st.lists(fields("move position ms pace seat then then_ms wait"), max_size=4),
    HEADERS,
)
def test_a_move(guest, game, presses, headers):
    guest.start(game, pace="live", seed=0)
    for given_fields in presses:
        form = {"position": guest.saved.position, "move": game} | given_fields
        check(guest.client.post(guest.url, form, follow=True, headers=headers))


@given(st.integers(0, len(DEMO)), st.integers(0, 12), TEXT, st.none() | st.binary(max_size=40))
def test_bringing_a_record(guest, at, cut, junk, upload):
    guest.client.cookies.clear()
    form = {"text": DEMO[:at] + junk + DEMO[at + cut :]}
    if upload is not None:
        form["file"] = SimpleUploadedFile("record.toml", upload)
    check(guest.client.post("/replay/", form, follow=True))


@pytest.mark.parametrize(
    "url", ["/demos/snap/snap-5/", "/learn/snap/", "/classroom/bet/", "/replay/"]
)
@given(query=fields("step answer tries example"), headers=HEADERS)
def test_an_address(guest, url, query, headers):
    check(guest.client.get(url, query, follow=True, headers=headers))
