"""What a review picks out of a game, what each choice cost, and trying it again."""

from itertools import cycle, islice

import pytest

from play.game.display.coach import weakest_of
from play.game.display.graph import COLUMNS, MARKS, graph_of
from play.game.display.moments import tell_moment, tell_turning_point
from play.sitting.highlights import MOST_COUNTS, Highlights, Moment, highlights_in
from play.sitting.tally import Call, Outcome
from rulebook.content.library import edition_of
from rulebook.engine.moves import Event
from tests.support.site import HTMX, bots_that, html
from tests.support.tables import combination, snap, with_moves

NAMES = ("You", "Ada", "Ben", "Cora")
BELLS = snap("key hat | fish bell", "hat key | clock key bell")  # Piles of 2 and 3.
RUN = combination("2 2 2 2 2 | 1", "1 3 | 2", "1 4 | 3", "1 2 | 4")


def highlights(start, moves, *calls):
    record = with_moves(start, moves)
    return highlights_in(record, calls, len(record.moves), people=(1,))[0]


@pytest.mark.parametrize(
    ("start", "moves", "call", "best", "held"),
    [
        # Your 4 and Ada's pile of 3; against your 4 less your own pile of 2.
        (BELLS, "2 snap", Call(0, 1, "snap", Outcome.BEATEN), 7, 2),
        (BELLS, "2 snap", Call(0, 1, "snap", Outcome.MISSED), 7, 2),
        (BELLS, "1 turn", Call(0, 1, "snap", Outcome.MISSED), 7, 4),  # Nobody took it.
        (BELLS, "1 turn, 1 snap", Call(1, 1, "snap", Outcome.MISTAKEN), 4, 1),
        # One to each of three; against one from Ada.
        (RUN, "2 combination", Call(0, 1, "combination", Outcome.BEATEN), 3, 7),
        (RUN, "1 turn, 1 combination", Call(1, 1, "combination", Outcome.MISTAKEN), 6, 9),
    ],
)
def test_a_call_costs_what_the_right_one_would_have_left(start, moves, call, best, held):
    (point,) = highlights(start, moves, call).turning_points
    assert (point.best, point.held, point.cost) == (best, held, abs(best - held))


def test_a_beaten_call_is_listed_once_after_the_call_that_beat_it():
    found = highlights(BELLS, "2 snap", Call(0, 1, "snap", Outcome.BEATEN, 810, 620))
    first, beaten = (tell_moment(edition_of("snap"), m, NAMES) for m in found.moments)
    assert first.startswith("Ada calls “Snap!” Right")
    assert beaten == "Your “Snap!” was right, but Ada spoke first: 0.62 s against your 0.81 s."


def test_a_match_that_stays_is_lost_only_once():
    start = snap("key | bell", "key | bell", "hat fish", turn=3)
    calls = Call(0, 1, "snap", Outcome.MISSED), Call(1, 1, "snap", Outcome.BEATEN)
    assert len(highlights(start, "3 turn, 2 snap", *calls).turning_points) == 1


def test_a_bet_costs_by_its_odds_and_not_by_its_luck():
    # One of the 13 unseen cards is a 1: it gives away 6 once, and takes 3 twelve times.
    lucky = combination("1 4 4 4 4 4 4 | 2", "2 3 | 2", "2 3 | 3", "2 3 | 4")
    unlucky = combination("4 1 4 4 4 4 4 | 2", "2 3 | 2", "2 3 | 3", "2 3 | 4")
    for start, luck in (lucky, "came off"), (unlucky, "lost"):
        (point,) = highlights(start, "1 announce").turning_points
        assert point.cost == pytest.approx((12 * 3 - 6) / 13)
        told = tell_turning_point(edition_of("combination"), point, NAMES)
        assert told.cost == "2.3 cards, on average"
        for words in (f"A bad bet that {luck}", "1 in 13", "give away 6, or take 3"):
            assert words in told.text


def test_a_long_game_has_three_turning_points_and_no_bigger_a_graph():
    outcomes = islice(cycle(Outcome), 2000)
    moments = [
        Moment(n, Event("", ""), call=Call(n, 1, "snap", outcome), seat=1, cost=n % 1000)
        for n, outcome in enumerate(outcomes)
    ]
    counts = [(n, (0, 5, 5)) for n in range(0, 2001, 2000 // MOST_COUNTS)]
    graph = graph_of(Highlights(moments, counts, []), NAMES[:2], (1,))
    assert {mark.number: mark.step for mark in graph["marks"] if mark.number} == {
        1: 999,
        2: 1999,
        3: 998,
    }
    assert len(graph["columns"]) == COLUMNS
    assert len(graph["marks"]) <= 4 * MARKS + 3


def test_a_turning_point_is_asked_again_at_its_table_and_then_its_clause_runs(guest):
    with bots_that(notices=1):
        guest.sit(snap("| bell", "key | hat bell"))
        guest.play_out()
    page = guest.open(guest.url + "review/")
    point = page.one(css="turning-points").all("li")[0]
    assert "It cost 3 cards" in point.text  # Both piles, against none.
    assert "Calling “Snap!” would have left you 3 cards, not 0." in point.text
    assert "Higher is winning" in page.text
    seen = guest.open(point.all("a")[1]["href"])
    assert seen.one(css="caption").text.startswith("You let a match pass")
    asked = guest.open(point.one("a", css="button")["href"])
    assert guest.faces == {1: "bell", 2: "bell"}
    assert asked.one(css="question").text == "Try it again. What would you call?"
    answered = guest.open(asked.one(id="snap")["href"])
    assert answered.one(id="marked").text == "Yes: Snap!"
    assert answered.one(css="sentence").all("mark")


def test_a_game_with_no_slip_says_so_and_shows_its_deal(guest):
    with bots_that():
        guest.sit(snap("key hat | bell", "| bell"))
        guest.press("snap")
    review = guest.url + "review/"
    page = guest.open(review)
    assert "There were none" in page.one(id="turning-points").text
    rows = [[card["aria-label"] for card in row.all(css="card")] for row in page.all(css="dealt")]
    assert rows == [["key", "hat"], ["bell"], ["bell"]]
    assert [a["href"] for a in page.one(css="graph").all("a")] == [
        f"{review}?step={n}" for n in (0, 1, 1)
    ]
    assert guest.open(f"{review}?step=1").one(id="on-view")["x"] == "100.0%"
    for nonsense in ("0-9-snap", "0-0-snap", "0-1-turn", "0-1-x", "1-1-snap"):
        assert not guest.open(f"{review}{nonsense}/?step={nonsense[0]}&beat=9").all(css="question")


def test_a_step_shows_the_odds_and_stakes_of_its_bet(guest):
    start = combination("4 1 4 4 4 4 4 | 2", "2 3 | 2", "2 3 | 3", "2 3 | 4")
    review = guest.bring(with_moves(start, "1 announce").to_toml()).redirect_chain[-1][0]
    caption = html(guest.client.get(f"{review}?step=1", headers=HTMX)).one(css="caption").text
    assert "1 in 13" in caption
    assert "give away 6, or take 3" in caption
    assert "Lower is winning" in guest.open(review).text


@pytest.mark.parametrize(
    ("start", "verb", "rule"),
    [
        (snap("key | bell", "key | hat", centre="bell"), "snap", 9),
        (snap("key | bell", "key | bell", centre="hat"), "snap-centre", 5),
        (snap("key | bell", "key | hat", "key | hat"), "snap", 5),  # The match is not theirs.
        (snap("key | bell", "key | hat"), "snap", 8),
    ],
)
def test_the_rule_to_practise_is_that_of_the_call_that_was_there(start, verb, rule):
    found = highlights(start, f"1 {verb}", Call(0, 1, verb, Outcome.MISTAKEN))
    assert weakest_of(edition_of("snap"), found.moments).rule.number == rule


def test_a_second_try_is_played_on_from_the_table_that_it_leaves(guest):
    with bots_that(notices=1):
        guest.sit(snap("| bell", "hat | hat bell"))
        guest.play_out()
    again = f"{guest.url}review/0-1-snap/?step=0&answer="
    links = {
        answer: guest.open(again + answer).one(css="play-on-from-here")["href"]
        for answer in ("snap", "nothing")
    }
    assert "hand 3" in guest.open(links["snap"]).text  # Both piles.
    guest.open(links["nothing"])
    assert guest.faces == {1: "bell", 2: "bell"}
    for nonsense in ("x", "9+snap", "2+turn", "1+tie", "1+shuffle+hat"):
        assert guest.client.get(f"{links['nothing']}&then={nonsense}").status_code == 404
