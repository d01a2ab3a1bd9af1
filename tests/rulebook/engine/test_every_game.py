"""What holds in every game, over random play under random readings, house rules and packs."""

import re
from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from play.bots.race import shuffle_and_deal
from rulebook.content.library import edition_of
from rulebook.engine import GAMES
from rulebook.engine.combination import state_of
from rulebook.engine.moves import Move, Refused
from rulebook.engine.reader import read_record
from rulebook.engine.record import Record
from rulebook.engine.steps import beats_of, steps_of

pytestmark = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
SEEDS = range(150)


@cache
def random_play(game, seed):
    """A record, each step of it, and each move that was refused, with its table."""
    dice = Random(seed)
    readings = game.choosing({name: dice.choice(ways) for name, ways in game.switches.items()})
    faces = dice.choice([*game.packs] or [""])
    start = shuffle_and_deal(
        game, dice.randint(game.fewest_seats, 8), dice.choice([12, 16]), readings, dice, faces
    )
    steps, moves, refusals = [game.start(start)], [], []
    for _ in range(200):
        table = steps[-1][0]
        seat, verb = dice.choice(table.leftwards(1)), dice.choice(game.verbs)
        if dice.random() < 0.85:
            good = game.good_calls(table, seat)
            seat, verb = (seat, good[0]) if good else (table.turn, dice.choice(["turn", "shuffle"]))
        pile = table.seat(seat).pile
        move = Move(seat, verb, tuple(dice.sample(pile, len(pile))) if verb == "shuffle" else ())
        if verb == "tie":
            move = Move(seat, verb, rivals=(dice.choice(table.leftwards(1)),))
        elif verb in game.calls and dice.random() < 0.4:
            ties = (game.tie(table, move, rival) for rival in table.leftwards(seat))
            move = next(filter(None, ties), move)
        try:
            steps.append(game.play(table, move))
            moves.append(move)
        except Refused as refused:
            refusals.append((move, refused.why, table))
    return Record(game, start, tuple(moves)), steps, refusals


def every_step(game):
    return [step for seed in SEEDS for step in random_play(game, seed)[1]]


@cache
def every_beat(game):
    records = (random_play(game, seed)[0] for seed in SEEDS[:60])
    return [(step, beats_of(step)) for record in records for step in steps_of(record)]


def test_no_card_is_made_or_lost(game):
    for seed in SEEDS:
        record, steps, _ = random_play(game, seed)
        assert all(Counter(table.cards) == Counter(record.start.cards) for table, _ in steps)


def allowed(game, table, move):
    """Worked out again from the rules; or None, where only the game's own tests can say."""
    own = table.seat(move.seat)
    if table.ending or move.verb == "deal":
        return False
    if move.verb == "tie":
        both = {*move.seats}
        good = all("snap" in game.good_calls(table, seat) for seat in both)
        return None if "dead-heat" in table.readings and len(both) == 2 and good else False
    if move.verb in game.calls or (move.verb == "turn" and move.seat == table.turn):
        return True
    if own.out or (move.verb != "turn" and move.seat != table.turn):
        return False
    return False if move.verb == "shuffle" and (own.hand or own.idle < len(own.pile)) else None


def test_a_move_is_refused_just_when_the_rules_forbid_it(game):
    refused = 0
    for seed in SEEDS:
        record, steps, refusals = random_play(game, seed)
        refused += len(refusals)
        for move, (table, _) in zip(record.moves, steps, strict=False):
            assert allowed(game, table, move) is not False, move
        for move, why, table in refusals:
            assert allowed(game, table, move) is not True, move
            assert why.rule in game.rules
    assert refused > 1000


def test_a_record_replays_to_the_same_tables(game):
    for seed in SEEDS:
        record, steps, _ = random_play(game, seed)
        assert list(read_record(record.to_toml().encode()).replay()) == steps


def test_every_move_has_an_event_and_every_rule_is_named(game):
    assert all(events for _, events in every_step(game))
    assert {event.rule for _, events in every_step(game) for event in events} == set(game.rules)


def test_the_turn_rests_on_a_seat_that_can_use_it(game):
    for table, _ in every_step(game):
        assert table.ending or not table.seat(table.turn).out
        assert table.ending or game.slug != "combination" or table.turn != state_of(table).early


def events_and_refusals(game):
    events = {event for _, events in every_step(game) for event in events}
    events |= {beat.event for _, beats in every_beat(game) for beat in beats}
    return events, {why for seed in SEEDS for _, why, _ in random_play(game, seed)[2]}


def test_every_kind_and_ruling_is_declared(game):
    for seen, declared in zip(
        events_and_refusals(game), (game.event_kinds, game.refusal_kinds), strict=True
    ):
        assert [event for event in seen if not {*event.rulings} <= {*declared[event.kind]}] == []


def test_a_ruling_is_named_only_under_its_own_reading(game):
    rulings = edition_of(game.slug).rulings
    for table, events in every_step(game):
        for ruling in (rulings[name] for event in events for name in event.rulings):
            if ruling.house:
                assert ruling.reading in table.readings, ruling.id
            else:
                assert table.readings.get(ruling.reading, "") == ruling.value, ruling.id


def test_every_house_rule_and_every_pack_comes_into_play(game):
    named = {
        (ruling, table.readings.get(ruling))
        for table, events in every_step(game)
        for event in events
        for ruling in event.rulings
    }
    assert {(name, way) for name, ways in game.house_rules.items() for way in ways[1:]} <= named
    dealt = {card for seed in SEEDS for card in random_play(game, seed)[0].start.cards}
    assert all({*pack[:12]} <= dealt for pack in game.packs.values())


# What English does not allow, for "you", for one name, or for two things.
BAD_ENGLISH = re.compile(
    r"(?i:\b(?<!and )you (is|has|\w+s)\b|you’s)"
    r"|^\w+ each |^[A-H] (are|have|give|take|call|show|hold)\b"
    r"|\b1 (cards|players)|: \d and \d are all|  |[{}]"
)


def test_every_event_and_refusal_can_be_worded_for_any_seat(game):
    events, refusals = events_and_refusals(game)
    for event, you in product(events | refusals, "ABCDEFGH"):
        names = tuple("You" if name == you else name for name in "ABCDEFGH")
        text = edition_of(game.slug).tell(event, names)
        assert text[0].isupper() or text[0].isdigit(), text
        assert text.endswith((".", "”")), text
        assert not BAD_ENGLISH.search(text), text
