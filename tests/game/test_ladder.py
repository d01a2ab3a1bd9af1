"""What adds up from one visit to the next."""

import pytest

from play.models import SavedGame
from rulebook.content.library import edition_of
from tests.support.site import bots_that
from tests.support.tables import combination, snap

LAST_CALL = snap("key | bell", "| bell")


def win(guest, **options):
    with bots_that():
        guest.sit(LAST_CALL, **({"dealt": True} | options))
        return guest.press("snap", ms=300)


def ladder(guest, game="snap"):
    """The eight rungs: * for one beaten, > for the next."""
    rungs = guest.open(f"/play/?game={game}").one(css="ladder").all(css="rung")
    return "".join("*" if r.all(css="lit") else ">" if "Next" in r.text else "-" for r in rungs[:8])


def test_a_win_at_either_pace_earns_its_rung_in_that_game_alone(guest):
    assert ladder(guest) == ">-------"
    win(guest)
    assert (ladder(guest), ladder(guest, "combination")) == ("*>------", ">-------")
    win(guest, level="hasty", pace="live")
    assert ladder(guest) == "*-*>----"


def test_the_first_rung_can_be_won_with_hints(guest):
    assert "You had hints" not in win(guest, hints=True).text
    assert ladder(guest) == "*>------"


@pytest.mark.parametrize(
    "how",
    [
        {"hints": True, "level": "tricky"},
        {"level": "even"},
        {"dealt": False},
        {"people": (1, 2)},
        {"company": 1},
    ],
    ids=str,
)
def test_hints_higher_up_take_overs_and_games_for_two_do_not_climb_it(guest, how):
    assert "win" in win(guest, **how).one(id="result").text
    assert ladder(guest) == ">-------"


@pytest.mark.parametrize(
    ("kept", "shown"),
    [
        ("turns-gentle", "*>------"),
        ("live-steady.turns-gentle", "*---*>--"),
        ("turns-gentle.live-gentle.turns-steady.live-steady.turns-sharp.live-sharp", "**>**-**"),
    ],
)
def test_every_star_of_a_released_ladder_carries_over(guest, kept, shown):
    guest.client.cookies["memory-ladder-snap"] = kept
    assert ladder(guest) == shown


def test_a_loss_does_not(guest):
    guest.sit(snap("", "key"), dealt=True)
    assert ladder(guest) == ">-------"


def test_skipping_to_the_end_does_not(guest):
    guest.sit(snap("", "bell", "bell"), dealt=True)
    with bots_that(notices=1):
        assert "wins" in guest.press("finish").one(id="result").text
    assert ladder(guest) == ">-------"


@pytest.mark.parametrize("change", [{"pace": "turns"}, {"wait": "always"}], ids=str)
@pytest.mark.parametrize(
    ("record", "call"),
    [(LAST_CALL, "snap"), (combination("| 4", "1 2 | 1", "3 2 | 2", "1 3 | 3"), "combination")],
    ids=["over", "bots play on for places"],
)
def test_a_game_that_is_won_cannot_be_changed(guest, record, call, change):
    assert not guest.sit(record, dealt=True, level="sharp", pace="live").all(data_decided=True)
    assert guest.press(call, ms=150).all(data_decided=True)
    options = guest.saved.options
    guest.client.post(guest.url, change, follow=True)
    assert guest.saved.options == options
    assert ladder(guest, record.game.slug) == ">------*"


def test_the_named_opponent_sits_at_the_table(guest):
    guest.start("combination", level="sharp")
    assert "Hugo" in guest.page.text
    assert "Ada" not in guest.page.text  # She would not be patient there.


def test_it_outlives_a_deleted_game_and_one_action_forgets_it(guest):
    win(guest, pace="live")
    guest.client.post(guest.url + "delete/")
    assert ladder(guest) == "*>------"
    guest.client.post("/play/clear/")
    assert ladder(guest) == ">-------"


@pytest.mark.parametrize("released", [False, True], ids=["new", "only in the database"])
def test_the_quickest_call_outlives_its_game_until_it_is_forgotten(guest, released):
    win(guest, pace="live")
    if released:
        del guest.client.cookies["memory-quickest"]
    guest.client.post(guest.url + "delete/")
    assert not SavedGame.objects.exists()
    assert "0.30 s" in guest.open("/play/").text
    assert "Quickest call 0.30 s" in guest.open("/").one(id="welcome").text
    for ms, best in ((640, "0.30"), (250, "0.25")):
        guest.sit(LAST_CALL, pace="live")
        guest.press("snap", ms=ms)
        assert f"Best so far: {best} s" in guest.open(guest.url + "review/").one(id="score").text
    guest.client.post("/play/clear/")
    assert "0.25 s" not in guest.open("/play/").text


def test_a_visit_gives_what_is_remembered_another_year(guest):
    win(guest, pace="live")
    renewed = guest.client.get("/play/").cookies
    for name, value in (("memory-ladder-snap", "gentle"), ("memory-quickest", "300")):
        assert (renewed[name].value, renewed[name]["max-age"]) == (value, 365 * 24 * 60 * 60)


def test_the_home_page_offers_the_game_in_play_and_then_the_next_step(guest):
    assert not guest.open("/").all(id="welcome")
    guest.start("combination")
    game = guest.url
    offer = guest.open("/").one(id="welcome").one(css="primary")
    assert (offer.text, offer["href"]) == ("Back to your game of Combination", game)
    win(guest, pace="live")
    welcome = guest.open("/").one(id="welcome")
    assert welcome.one(css="primary").text == "Next in Snap: beat Ben"
    assert "Ladder 1 of 8" in welcome.text
    assert "Quickest call 0.30 s" in welcome.text
    guest.client.post(welcome.all("form")[-1]["action"])
    assert not guest.open("/").all(id="welcome")


def test_a_game_lost_by_a_slip_offers_that_moment_again(guest):
    with bots_that(notices=1):
        guest.sit(snap("| bell", "key | hat bell"))
        offer = guest.play_out().one(id="next-step")
    assert offer.text == "Your worst moment cost 3 cards. Try that moment again"  # Both piles.
    asked = guest.open(offer.one("a")["href"])
    assert asked.one(css="question").text == "Try it again. What would you call?"


def test_a_game_that_nobody_won_offers_the_other_reading(guest):
    with bots_that():
        guest.sit(snap("key", "", centre="hat fish bell"), dealt=True)
        offer = guest.play_out().one(id="again").one(css="ruling").one("button")
    _, other = edition_of("snap").readings["centre-unbeaten"].sides
    assert (offer["name"], offer["value"]) == ("centre-unbeaten", other.value)
    assert offer.text == f"Play that way: {other.label.lower()}"
