import re
from random import Random
from statistics import mean

import pytest

from play.classroom.bet import try_the_bet
from rulebook.content.figures import figures
from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from tests.support.site import html


def test_the_lesson_is_timed_to_forty_minutes_with_no_gap(client):
    times = [re.findall(r"\d+", t.text) for t in html(client.get("/classroom/")).all(css="time")]
    starts, ends = zip(*times, strict=True)
    assert ("0", *ends) == (*starts, "40")


def test_the_shared_deal_has_a_code_and_a_link_that_pupils_can_reach(client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    page = html(client.get("/classroom/", headers={"Host": "laptop.test:8000"}))
    assert page.one(css="copy").text.startswith("http://laptop.test:8000/play/?game=")
    assert page.all("svg", "qr")
    assert "only on this computer" not in page.text
    assert "only on this computer" in client.get("/classroom/", headers={"Host": "localhost"}).text


def test_the_answers_are_apart_from_the_pupil_sheet(client):
    assert "6 in 21" in client.get("/classroom/answers/").text
    assert "6 in 21" not in client.get("/classroom/pupil-sheet/").text


def test_the_bet_sheds_6_or_gains_3_and_wins_6_times_in_21(client):
    tries = list(try_the_bet(GAMES["combination"], 24, 5000, Random(0)))
    assert set(tries) == {(True, -6), (False, 3)}
    assert mean(lucky for lucky, _ in tries) == pytest.approx(6 / 21, abs=0.02)
    assert len(html(client.get("/classroom/bet/?tries=21")).one(css="tries").all("span")) == 21


def test_the_small_loop_comes_round_after_six_cards():
    tables = [table for table, _ in edition_of("snap").demos["snap-10-loop"].record.replay()]
    cards = [([seat[:2] for seat in table.seats], table.turn) for table in tables]
    assert cards.index(cards[0], 1) == 6


def never_ends(dice):
    """Faultless two-handed Snap with no shuffle, written again without the engine."""
    pack = dice.sample(list(range(6)) * 4, 24)
    hands, piles, turn, seen = [pack[:12], pack[12:]], [[], []], 0, set()
    while set(hands[0] + piles[0]) & set(hands[1] + piles[1]):
        if not hands[turn]:
            hands[turn], piles[turn] = piles[turn], []
        piles[turn].append(hands[turn].pop(0))
        turn = 1 - turn
        if piles[0] and piles[0][-1:] == piles[1][-1:]:
            turn = dice.randrange(2)
            hands[turn] += piles[turn] + piles[1 - turn]
            piles, seen = [[], []], set()
        elif (table := (*map(tuple, hands + piles), turn)) in seen:
            return True
        else:
            seen.add(table)
    return False


def test_the_share_of_endless_games_agrees_with_a_second_working():
    dice, stated = Random(0), figures(edition_of("snap")).readings["shuffle"]["never"]
    found = mean(never_ends(dice) for _ in range(3000))
    assert stated.share("unfinished") == pytest.approx(found, abs=0.02)  # 3 deviations.
