"""A lesson's address holds all that there is, and no address breaks it."""

import pytest


@pytest.mark.parametrize(
    "query",
    [
        "step=3&answer=snap",
        "stage=99&stars=9x²33333333333333",
        "stage=0&slips=-1&moves=..announce.shuffle&move=deal",
        "stage=7&moves=snap" + ".go" * 500,
        "stage=end&stars=",
    ],
)
def test_any_address_opens_with_no_cookie_and_no_database(client, query):
    response = client.get(f"/learn/snap/?{query}")
    assert response.status_code == 200
    assert not response.cookies


@pytest.mark.parametrize(
    ("address", "says"),
    [
        ("snap/?stage=2&moves=go.go.go.go.go", "Ben takes the matching piles: 6 cards, counting"),
        ("snap/?stage=3&moves=go.snap", "Your pile of 2 cards goes to the centre."),
        ("snap/?stage=7&moves=snap-centre", "#silence"),
        ("combination/?stage=5&moves=announce", "Ada, Ben and Cora each give you a card."),
        ("combination/?stage=5&moves=go.go.go.go.go.combination", "That was not the goal."),
    ],
)
def test_a_slip_is_played_out(client, address, says):
    page = client.get(f"/learn/{address}").text
    assert says in page
    assert "Try again" in page


def test_an_early_card_is_left_for_the_learner_to_spot(client):
    assert "too soon" not in client.get("/learn/combination/?stage=4&moves=go.go.go").text


def test_a_stage_keeps_its_best_stars(client):
    won = "/learn/snap/?stage=1&moves=go.go.go&slips=5&stars="
    assert 'name="stars" value="10000000"' in client.get(won).text
    assert 'name="stars" value="30000000"' in client.get(won + "3").text
