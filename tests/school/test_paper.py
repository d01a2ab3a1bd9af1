import re
from fractions import Fraction
from random import Random
from statistics import mean

import pytest

from play.school.bet import Luck, laid_for_the_bet, odds_of_the_bet, try_the_bet
from play.school.bet_charts import dots_of, share_of
from rulebook.content.figures import figures
from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from rulebook.engine.moves import Move
from tests.support.puzzles import solve_shown
from tests.support.site import html


def test_the_lesson_is_timed_to_forty_minutes_with_no_gap(client):
    times = [re.findall(r"\d+", t.text) for t in html(client.get("/classroom/")).all(css="time")]
    starts, ends = zip(*times, strict=True)
    assert ("0", *ends) == (*starts, "40")


def test_the_shared_deal_has_a_code_and_a_link_that_pupils_can_reach(client, settings, db):
    settings.ALLOWED_HOSTS = ["*"]
    page = html(client.get("/classroom/", headers={"Host": "laptop.test:8000"}))
    assert page.one(css="copy").text.startswith("http://laptop.test:8000/play/?game=")
    assert page.all("svg", "qr")
    assert "only on this computer" not in page.text
    assert "only on this computer" in client.get("/classroom/", headers={"Host": "localhost"}).text


def test_the_answers_are_apart_from_the_pupil_sheet(client):
    assert "6 in 21" in client.get("/classroom/answers/").text
    assert "6 in 21" not in client.get("/classroom/pupil-sheet/").text


def test_the_printed_answers_space_their_sentences_and_list_what_they_cite(client):
    page = html(client.get("/classroom/answers/")).one(css="on-paper")
    assert not re.search(r"[a-z]\.[A-Z]", page.text)
    listed = re.findall(r"\[\d+\]", page.one(id="sources").text)
    assert {*listed} == {each.text for each in page.all(css="cite")} != set()


def test_no_page_for_pupils_links_to_the_answers(client, db):
    assert "/classroom/answers/" in client.get("/classroom/").text
    for url in ("/classroom/pupil-sheet/", "/classroom/bet/", "/class/"):
        assert "/classroom/answers/" not in client.get(url).text


def test_the_answers_to_the_printed_puzzles_follow_from_the_printed_tables(client):
    printed = html(client.get("/classroom/pupil-sheet/")).one(css="paper-puzzles").all("li")
    answers = html(client.get("/classroom/answers/")).one(id="puzzles").all("b")
    solved = [solve_shown(puzzle) for puzzle in printed]
    assert solved == [answer.text.lower().strip("!.") for answer in answers]
    assert set(solved) == {"combination", "wearbetter", "nothing"}


def test_the_bet_sheds_6_or_gains_3_and_wins_6_times_in_21():
    game, odds, dice = GAMES["combination"], odds_of_the_bet(), Random(0)
    tables = (game.play(laid_for_the_bet(dice), Move(4, "announce"))[0] for _ in range(50))
    assert {table.seat(4).held - 6 for table in tables} == {-6, 3}
    assert (odds.change(1, 1), odds.change(0, 1), odds.change(6, 21)) == (-6, 3, 15 * 3 - 6 * 6)
    assert (odds.wins, odds.unseen, odds.break_even) == (6, 21, Fraction(1, 3))
    assert mean(try_the_bet(5000, dice)) == pytest.approx(6 / 21, abs=0.02)


def test_trying_the_bet_keeps_its_runs_and_plots_them(client):
    page = html(client.get("/classroom/bet/?runs=9of21.30of100.99of21.1of0.x&tries=21"))
    lucky = len(page.one(css="tries").all(css="lucky"))
    assert len(page.one(css="tries").all("span")) == 21
    assert page.one(name="runs")["value"] == f"9of21.30of100.{lucky}of21"
    assert f"{39 + lucky} lucky in 142" in page.text
    share, dots = page.all("figure", "plot")
    assert (len(share.all("circle", "one-run")), len(dots.all("circle"))) == (3, 2)


def test_the_charts_put_each_mark_where_its_number_is():
    dots = dots_of([Luck(6, 21), Luck(7, 21), Luck(7, 21)])
    assert [x for x, _ in dots["dots"]] == [dots["expected"].at, dots["even"].at, dots["even"].at]
    assert dots["expected"].at == dots["ticks"][6].at
    share = share_of([Luck(7, 21), Luck(5, 21)])  # 1 in 3, and then 12 in 42.
    assert [y for _, y in share["points"]] == [share["even"].at, share["chance"].at]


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
