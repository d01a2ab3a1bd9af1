"""Opening a table, sitting down, going away, the end, and clearing up."""

from datetime import timedelta

import pytest
from django.core import serializers
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from play.models import Guest, SavedGame, SharedTable
from play.storage.opening import start_of
from play.web.rooms import MOST_FROM_A_BROWSER
from rulebook.content.library import edition_of
from rulebook.engine.reader import read_record
from tests.support.site import html
from tests.support.tables import combination, snap
from tests.together.people import (
    BELLS,
    LAST_CARDS,
    NO_MATCH,
    Person,
    finished,
    gather,
    pk_of,
    playing,
    start,
)


def names_at(person):
    return [guest.name for guest in person.table.guests.filter(left=False)]


def test_looking_opens_no_table_and_seats_nobody(client):
    assert "needs JavaScript" in client.get("/table/?game=snap&name=Eve").text
    assert not SharedTable.objects.exists()
    (host,) = gather("Nan")
    client.head(host.url)
    door = html(client.get(f"{host.url}?name=Eve&move=start"))
    assert "At the table: Nan." in door.text
    assert "needs JavaScript" in door.text
    assert client.get(f"{host.url}poll/").status_code == 205
    assert names_at(host) == ["Nan"]


def test_the_host_gets_a_link_a_qr_code_and_a_code_to_read_out(client, monkeypatch):
    monkeypatch.undo()
    (host,) = gather("Nan")
    code = host.page.one(id="code").text
    assert f"http://testserver/table/{code}/" in host.answer.text
    assert host.page.one(aria_label="A QR code for the link").all("svg")
    assert client.get("/table/", {"code": f" {code[:3].lower()}-{code[3:]}"}).url == host.url


def test_a_form_sent_twice_takes_one_seat():
    url, newcomer = Person().open_table().url, Client()
    newcomer.get(url)
    for _ in range(2):
        assert "visitor" not in newcomer.post(url).cookies
    assert names_at(Person(url)) == ["Sun", "Moon"]


def test_the_waiting_room_shows_who_is_there_and_how_to_play():
    nan, tom = gather()
    assert [row.text for row in tom.page.one(css="guests").all("li")] == ["Nan host", "Tom you"]
    assert "open" in tom.page.one(id="how").attributes
    assert ("start" in nan.offers, "start" in tom.offers) == (True, False)


WHOLE = (
    "लक्ष्मीनारायण",  # Thirteen code points.
    "Li \U0001fa77",  # A heart that is newer than Python 3.11.
    "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",  # Wales.
    "👩\u200d🚀" * 12,
    "അവന്\u200d",  # Malayalam's last letter is made with a joiner.
)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("", "Moon"),
        (" \t\u200d ", "Moon"),
        ("nan", "nan 2"),
        ("You", "You 2"),
        ("You\u200d", "You 2"),
        ("\u202eTom \u200f \x00B\n", "Tom B"),
        ("x" * 12, "x" * 12),
        *((blank, "Moon") for blank in ("\u2800", "\u3164", "\ufe0f \u0301")),
        *((name, name) for name in WHOLE),
    ],
    ids=ascii,
)
def test_a_name_is_tidied(typed, kept):
    assert names_at(gather("Nan", typed)[0]) == ["Nan", kept]


def test_a_long_name_is_refused_and_not_lost(client):
    (host,) = gather("Nan")
    for url in (host.url, "/table/"):
        page = html(client.post(url, {"game": "snap", "name": "x" * 13}))
        assert "at most 12 letters" in page.text
        assert page.one("input", name="name")["value"] == "x" * 13
    assert Guest.objects.count() == 1


def test_no_bot_has_the_name_of_a_person():
    host, _ = start(gather("Ada", "ben", bots=2))
    assert start_of(host.table.saved).names == ("Ada", "ben", "Cora", "Dev")


@pytest.mark.parametrize(
    "name",
    ["<xmp>&amp;", "\"'''\\ x=\"", "{seat}{0}%s", "נועה", "👩\u200d🚀a\u200cb", "Ada"],
    ids=ascii,
)
def test_a_name_stays_text_on_every_page_and_in_the_record(clock, name):
    people = odd, tom = gather(name, "Tom")
    pages = [odd.answer, tom.answer, Client().get(odd.url), tom.client.get("/table/")]
    start(people, LAST_CARDS)
    pages.append(tom.reload().answer)
    clock.wait(700)
    odd.press("snap", ms=600)
    pages.append(tom.press("snap"))
    pages += [tom.client.get(url) for url in (tom.copy, f"{tom.copy}review/", "/play/")]
    for answer in pages:
        page = html(answer)
        assert name in page.text
        assert not page.all("xmp") + page.all("b", x=True)
    record = read_record(tom.client.get(f"{tom.copy}record.toml").content)
    *_, (table, _) = record.replay()
    assert (record.names, table.winners) == ((name, "Tom"), (1,))


@pytest.mark.parametrize(
    ("game", "people", "bots"), [("snap", 2, 0), ("snap", 3, 2), ("combination", 6, 0)]
)
def test_a_deal_number_gives_the_same_cards_as_alone(guest, game, people, bots):
    host, *_ = start(gather(*"ABCDEF"[:people], game=game, bots=bots, seed=7))
    guest.start(game, bots=people + bots - 1, seed=7)
    assert start_of(host.table.saved).start == start_of(guest.saved).start
    assert host.sitting.people == tuple(range(1, people + 1))


def test_a_table_is_played_under_its_readings():
    reading = next(iter(edition_of("snap").readings.values()))
    host, _ = start(gather(**{reading.name: reading.sides[1].value}))
    assert host.sitting.table.readings[reading.name] == reading.sides[1].value


def test_each_plays_their_own_seat_as_you():
    for seat, person in enumerate(playing(BELLS), 1):
        assert person.page.one(id="moves")["data-plays"] == str(seat)
        assert person.page.one(data_place=str(seat)).one(css="who").one("b").text == "You"


def test_a_game_needs_two_and_a_table_holds_six(client):
    (host,) = gather("Nan")
    assert "Wait until somebody else" in host.press("start").text
    for _ in range(5):
        Person(host.url).sit()
    assert "This table is full" in client.post(host.url, {}).text
    assert len({*names_at(host)}) == 6


def test_only_the_host_starts_frees_a_seat_or_gives_a_head_start():
    nan, tom, una = gather("Nan", "Tom", "Una")
    for move in ("start", f"free {pk_of('Una')}", f"head-start {pk_of('Tom')} 500"):
        assert "Only the host" in tom.press(move).text
    for move in ("", "free", "free 0", f"head-start {pk_of('Tom')} 9", "snap", "turn"):
        assert "cannot be done" in nan.press(move).text
    nan.press(f"free {pk_of('Una')}")
    assert (names_at(nan), una.poll().status_code) == (["Nan", "Tom"], 205)
    assert "Sit down" in una.client.get(una.url).text


def test_when_the_host_leaves_the_next_is_host():
    nan, tom, una = gather("Nan", "Tom", "Una")
    assert nan.press("leave")["HX-Redirect"] == "/table/"
    start([tom, una])
    assert start_of(tom.table.saved).names == ("Tom", "Una")


def test_while_the_host_is_away_the_next_stands_in(clock):
    nan, tom, una = gather("Nan", "Tom", "Una")
    clock.wait(10_000, tom, una, step=2500)
    assert "start" in tom.offers
    nan.poll()
    tom.poll()
    assert ("start" in nan.offers, "start" in tom.offers) == (True, False)


def test_someone_is_away_after_ten_seconds_and_nobody_waits_on_their_calls(clock):
    nan, _ = playing(BELLS)
    clock.wait(9999, nan, step=2000)
    assert "away" not in nan.text
    clock.wait(1, nan)
    assert "Tom is away." in nan.text
    nan.press("snap")
    assert nan.moves == ["1 snap"]


def test_a_bot_turns_for_someone_until_they_come_back(clock):
    nan, tom = playing(NO_MATCH)
    tom.press("bot")  # Too soon.
    clock.wait(12_000, tom, step=2000)
    assert tom.moves == []
    assert "bot" in tom.offers
    tom.press("bot")
    assert tom.moves == ["1 turn"]
    nan.reload()
    tom.press("turn")
    clock.wait(5000, nan, tom, step=1000)
    assert tom.moves == ["1 turn", "2 turn"]
    assert "away" not in tom.text
    assert "turn" in nan.offers


def test_a_bot_may_turn_for_someone_who_is_there_but_never_turns(clock):
    nan, tom = playing(NO_MATCH)
    watcher = Person(nan.url).sit()
    clock.wait(20_000, nan, tom, watcher, step=2500)
    assert ["bot" in each.offers for each in (nan, tom, watcher)] == [False, True, False]
    tom.press("bot")
    clock.wait(250, nan, tom)
    assert tom.moves == ["1 turn"]


def test_a_watcher_is_not_stuck_when_every_player_has_gone(clock):
    nan, _ = playing(NO_MATCH)
    watcher = Person(nan.url).sit()
    clock.wait(10_000, watcher, step=2000)
    assert "bot" in watcher.offers
    watcher.press("bot")
    assert watcher.moves == ["1 turn"]


def test_a_latecomer_watches_and_then_has_a_seat(clock):
    nan, tom = playing(LAST_CARDS)
    una = Person(nan.url).sit("Una")
    assert "Watching" in una.page.one(id="goal").text
    assert una.offers == []
    clock.wait(500)
    nan.press("snap")
    tom.poll()  # Nobody waits for the watcher.
    assert (tom.phase, una.reload().phase) == ("over", "over")
    una.press("again")
    nan.press("again")
    tom.press("again")
    assert una.reload().page.one(id="moves")["data-plays"] == "3"


def test_each_has_their_result_their_copy_its_review_and_its_record(clock):
    nan, tom = finished(clock)
    assert [each.page.one(id="result").text for each in (nan, tom)] == ["Tom wins.", "You win."]
    for person, other, call in ((nan, tom, (1, "beaten")), (tom, nan, (2, "good"))):
        assert person.copy in person.client.get("/play/").text
        for page in ("", "review/", "record.toml"):
            assert person.client.get(person.copy + page).status_code == 200
            assert other.client.get(person.copy + page).status_code == 404
        own = SavedGame.objects.get(pk=person.copy.split("/")[2])
        assert list(own.calls.values_list("seat", "outcome")) == [call]


def test_a_call_that_lost_the_last_race_is_counted_after_the_end(clock):
    nan, tom, una = playing(snap("| bell", "| bell", "| bell"))
    clock.wait(500)
    tom.press("snap")
    clock.wait(100, nan, una)
    assert una.phase == "over"
    nan.press("snap", ms=900)
    own = SavedGame.objects.get(pk=nan.copy.split("/")[2])
    assert list(own.calls.values_list("outcome", flat=True)) == ["beaten"]
    assert (nan.table.games.count(), [g.wins for g in nan.table.guests.all()]) == (3, [0, 1, 0])


def test_the_score_is_kept_and_another_game_starts_when_all_are_ready(clock):
    nan, tom = finished(clock)
    first = nan.copy
    tom.press("again")
    assert (tom.phase, nan.reload().phase) == ("room", "over")
    start([nan, tom], LAST_CARDS, move="again")
    clock.wait(500)
    tom.press("snap")
    nan.poll()
    assert [each.text for each in nan.page.one(id="score").all("dd")] == ["0", "2"]
    assert nan.copy != first
    assert nan.client.get(first).status_code == 200


def test_a_game_that_is_over_at_the_deal_has_its_end():
    people = start(gather(game="combination"), combination("1 2", "2 1", "3 1", "1 2"))
    assert [each.phase for each in people] == ["over", "over"]
    assert people[0].copy != people[1].copy


def test_another_game_has_another_deal(clock):
    nan, tom = start(gather(seed=7), LAST_CARDS)
    nan.press("snap")
    clock.wait(500, tom)
    nan.press("again")
    tom.press("again")
    assert (tom.phase, tom.sitting.seed == 7) == ("race", False)


def test_clearing_old_games_leaves_a_shared_game_in_play():
    nan, _ = playing(BELLS)
    call_command("clear_old_games", days=0)
    assert "snap" in nan.reload().offers


def test_forgetting_my_games_gives_up_my_seats():
    nan, tom = gather()
    elsewhere = Person(gather("Una")[0].url)
    elsewhere.client = nan.client
    elsewhere.sit("Nan")
    nan.client.post("/play/clear/")
    assert (names_at(nan), names_at(elsewhere)) == (["Tom"], ["Una"])
    assert (nan.poll().status_code, tom.poll().status_code) == (205, 200)
    assert "Nan" not in tom.text


def test_a_game_goes_on_without_someone_who_gave_up_their_seat(clock):
    nan, tom = playing(NO_MATCH)
    nan.client.post("/play/clear/")
    clock.wait(1500, tom)
    assert tom.moves == ["1 turn"]
    assert "turn" in tom.offers


def test_codes_cannot_be_found_by_trying(client):
    nan, tom = gather()
    for n in range(MOST_FROM_A_BROWSER):
        assert tom.client.get(f"/table/wrong{n}/").status_code == 404
    other, _ = gather("Una", "Val")
    assert tom.client.get(other.url).status_code == 429
    assert tom.client.post(other.url, {}).status_code == 429
    assert tom.reload().phase == "room"
    # A stranger's poll tells nothing of whether there is such a table.
    for url in (nan.url, "/table/CCCCCC/", "/table/%00/"):
        assert client.get(f"{url}poll/").status_code == 205
    assert client.get("/table/%00/").status_code == 404


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("MOST", "This browser has opened 2 tables"),
        ("MOST_A_DAY", "from your network today"),
        ("MOST_ON_SITE", "no room for more tables"),
    ],
)
def test_tables_have_limits(client, monkeypatch, limit, words):
    monkeypatch.setattr(SharedTable, limit, 2)
    *_, last = (client.post("/table/", {"game": "snap"}) for _ in range(3))
    assert words in last.text
    assert SharedTable.objects.count() == 2


@pytest.mark.parametrize("field", [{"bots": 5}, {"seed": "x"}, {"level": "\x00"}], ids=ascii)
def test_bad_settings_open_no_table(client, field):
    assert client.post("/table/", {"game": "snap", **field}).status_code == 200
    assert not SharedTable.objects.exists()


def test_an_idle_table_is_not_served_and_is_cleared_names_and_all(clock):
    nan, tom = finished(clock, "Zebedee", "Quentin")
    nan.client.get(f"{nan.copy}review/")
    SharedTable.objects.update(used=timezone.now() - timedelta(days=13, hours=23))
    call_command("clear_old_games")
    assert Client().get(nan.url).status_code == 200
    SharedTable.objects.update(used=timezone.now() - timedelta(days=14, seconds=1))
    clock.ms += 14 * 86_400_000 + 1000
    assert (nan.client.get(nan.url).status_code, tom.poll().status_code) == (404, 205)
    assert "cleared after 14 days" in nan.client.get(nan.url).text
    call_command("clear_old_games")
    assert (SharedTable.objects.count(), Guest.objects.count()) == (0, 0)
    stored = serializers.serialize("json", SavedGame.objects.all())
    assert SavedGame.objects.count() == 2
    assert not {name for name in ("Zebedee", "Quentin") if name in stored}
    assert "Moon wins." in nan.client.get(nan.copy).text
    assert read_record(nan.client.get(f"{nan.copy}record.toml").content).names == ("Sun", "Moon")
