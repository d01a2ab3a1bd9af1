"""What a family meets on its first evening."""

from tests.support.site import html
from tests.together.people import BELLS, NO_MATCH, Person, gather, pk_of, playing


def test_a_name_that_is_at_the_table_is_asked_about():
    nan, _ = playing(BELLS)
    new = Person(nan.url).reload()
    form = {box["name"]: "" for box in new.page.all("input", name=True)}
    asking = html(new.client.post(nan.url, form | {"name": "TOM"}))
    assert asking.one("button", css="primary")["value"] == str(pk_of("Tom"))
    assert nan.table.guests.count() == 2
    new.sit(asking.one("button", name="name")["value"])
    assert nan.table.guests.last().name == "TOM 2"


def test_the_door_names_those_who_are_away(clock):
    nan, tom = gather()
    clock.wait(11_000, nan, step=1000)
    assert "Away: Tom." in Person(nan.url).reload().page.one(css="end").text
    assert "Sit down" not in tom.reload(f"{nan.url}?door").answer.text


def test_a_mistyped_code_can_be_mended(client):
    for url in ("/table/WW9P3/", "/class/WW9P3/"):
        assert html(client.get(url)).one("input", name="code")["value"] == "WW9P3"


def test_the_host_is_told_of_a_latecomer():
    nan, _ = playing(NO_MATCH)
    Person(nan.url).sit("Una")
    nan.poll()
    assert "Una is here, watching." in nan.text


def test_only_a_player_has_a_result_to_copy():
    nan, _ = playing(NO_MATCH)
    una = Person(nan.url).sit("Una")
    nan.press("end")
    assert "Calls: 0 right, 0 missed, 0 false." in nan.text
    assert "Unfinished" in una.reload().text
    assert not una.page.all(id="result-line")


def test_the_limit_on_a_name_is_told_first(client):
    assert "up to 12 letters" in client.get("/table/").text


def test_a_site_with_a_real_name_gives_no_advice_on_addresses(client, settings):
    settings.ALLOWED_HOSTS = ["cards.example.org", "cards.localhost"]
    for host, advised in zip(settings.ALLOWED_HOSTS, (False, True), strict=True):
        room = client.post("/table/", {"game": "snap"}, follow=True, HTTP_HOST=host)
        assert "Send this link" in room.text
        assert ("0.0.0.0" in room.text) == advised


def test_too_late_is_not_said_long_after_the_call(clock):
    nan, tom = playing(NO_MATCH)
    turner, caller = (nan, tom) if "turn" in nan.offers else (tom, nan)
    clock.wait(1500)
    turner.press("turn", ms=1100)
    assert "Too late" in caller.press("snap", ms=1400).text
    clock.wait(21_000, nan, tom, step=3000)
    assert "Too late" not in caller.reload().text
