"""A family must be able to finish a game from paper."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from play.bots.levels import GENTLE
from play.bots.race import shuffle_and_deal
from play.bots.simulation import play_out
from rulebook.content.library import edition_of
from tests.support.site import html

GAMES_A_TABLE = 60
FAMILIES = {"snap": (2, 3, 4, 5), "combination": (4, 5, 6)}


def rulings_in_a_game(game, players, cards, seed):
    dice = Random(seed)
    table, events = game.start(shuffle_and_deal(game, players, cards, game.defaults, dice))
    named = {ruling for event in events for ruling in event.rulings}
    for made in islice(play_out(game, table, GENTLE, table.leftwards(1), dice), 600):
        named |= {ruling for event in made.events for ruling in event.rulings}
    return named


@pytest.mark.parametrize("slug", FAMILIES)
@pytest.mark.slow
def test_every_ruling_that_comes_up_in_one_game_in_twenty_is_printed(client, slug):
    edition, common = edition_of(slug), set()
    for players in FAMILIES[slug]:
        table = edition.game, players, edition.about.table.printed
        games = Counter(r for seed in range(GAMES_A_TABLE) for r in rulings_in_a_game(*table, seed))
        common |= {ruling for ruling, count in games.items() if count >= GAMES_A_TABLE / 20}
    printed = html(client.get(f"/print/{slug}/")).one(css="leaf").text
    assert len(common) > 8
    times = {ruling: printed.count(edition.rulings[ruling].says) for ruling in common}
    twice = {"take-up": 2} if slug == "snap" else {}  # Under turning, and under the last two.
    assert times == dict.fromkeys(common, 1) | twice


@pytest.mark.parametrize(
    ("slug", "own"), [("snap", "shuffling whole-heap"), ("combination", "shuffle-again piles-stay")]
)
@pytest.mark.parametrize("page", ["print", "how-to-play"])
def test_the_guide_and_the_printed_rules_fill_the_sheets_gaps(client, page, slug, own):
    text, rulings = html(client.get(f"/{page}/{slug}/")).text, edition_of(slug).rulings
    for needed in ("pack", "left-over", "take-up", "blocked", *own.split()):
        assert f"ed. {rulings[needed].says}" in text
