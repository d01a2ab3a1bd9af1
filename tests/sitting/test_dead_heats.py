"""Two good calls of Snap tie if they are timed within 40 ms, where a house rule allows."""

from dataclasses import replace

import pytest

from play.bots.decisions import Shout
from play.bots.levels import GENTLE
from play.game.display.cast import viewer_at
from play.game.display.commentary import headlines
from play.game.display.moments import kind_of, tell_moment
from play.sitting.hearing import call_of, hear
from play.sitting.highlights import highlights_in
from play.sitting.pressing import Pressed, press
from play.sitting.race import FOR_EVER
from play.sitting.sitting import LISTEN, Progress, sit_down
from play.sitting.step import onward
from rulebook.content.library import edition_of
from tests.support.tables import snap, with_moves

QUIET = replace(GENTLE, notices=0, errs=0, turns_early=0, patient=False)
SEATS = ("key fish | bell", "fish key | bell")
BELLS = snap(*SEATS, dead_heat="void")
GAPS = pytest.mark.parametrize(("gap", "move"), [(0, "1 tie 2"), (40, "1 tie 2"), (41, "1 snap")])


def seated(record=BELLS, people=(1, 2), bot_at=None, live=True):
    sitting = replace(sit_down(record, QUIET, 0, people).sitting, live=live)
    if bot_at:
        bot = Shout(bot_at, sitting.bots[0], "snap", bot_at)
        sitting = replace(sitting, at=replace(sitting.at, race=sitting.race.joined_by([bot])))
    return sitting


def pressing(sitting, *presses):
    """And then the race is heard out."""
    change = Progress(sitting)
    for each in presses:
        change = change.then(lambda now: press(now, Pressed(*each)))  # noqa: B023
    return change.then(lambda now: hear(now, (), dict.fromkeys(now.people, FOR_EVER)))


def moves(change):
    return [str(made.move) for made in change.moves]


@GAPS
@pytest.mark.parametrize("live", [True, False])
def test_two_people_at_one_screen(gap, move, live):
    assert moves(pressing(seated(live=live), (1, "snap", 600), (2, "snap", 600 + gap))) == [move]


@pytest.mark.parametrize("live", [True, False])
def test_a_call_is_held_only_for_as_long_as_it_could_be_tied(live):
    held = press(seated(live=live), Pressed(1, "snap", 600)).sitting
    assert onward(held) == (82, LISTEN)  # The race is heard up to 41 ms short of the call.
    assert moves(press(held, Pressed(1, LISTEN))) == ["1 snap"]


@GAPS
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_order_of_arrival_does_not_matter(gap, move, order):
    sitting = seated()
    calls = [call_of(sitting, 1, "snap", 600), call_of(sitting, 2, "snap", 600 + gap)]
    first, second = (calls[n] for n in order)
    held = hear(sitting, [first], {second.seat: second.ms})
    assert moves(held.then(lambda now: hear(now, [second], {}))) == [move]


@GAPS
def test_a_person_and_a_bot_whichever_is_quicker(gap, move):
    assert moves(pressing(seated(people=(1,), bot_at=600 + gap), (1, "snap", 600))) == [move]
    assert moves(pressing(seated(people=(2,), bot_at=600), (2, "snap", 600 + gap))) == [move]


def test_a_bot_is_heard_once_it_is_too_late_to_tie_with_it():
    sitting = seated(people=(2,), bot_at=600)
    assert moves(hear(sitting, (), {2: 640})) == []
    assert moves(hear(sitting, (), {2: 641})) == ["1 snap"]
    assert onward(sitting) == (641, LISTEN)
    assert moves(press(sitting, Pressed(2, LISTEN))) == ["1 snap"]


def test_there_is_no_tie_without_the_house_rule():
    assert moves(pressing(seated(snap(*SEATS)), (1, "snap", 600), (2, "snap", 600))) == ["1 snap"]


def test_there_is_no_tie_where_no_time_was_measured():
    assert moves(pressing(seated(live=False), (1, "snap"), (2, "snap"))) == ["1 snap"]
    assert moves(pressing(seated(people=(1,), bot_at=510, live=False), (1, "snap"))) == ["1 snap"]
    assert moves(pressing(seated(people=(1,), bot_at=510), (1, "snap"))) == ["1 snap"]
    assert moves(pressing(seated(people=(2,), bot_at=490), (2, "snap"))) == ["2 snap"]


def test_snap_centre_has_no_ties():
    sitting = seated(snap(*SEATS, centre="bell", dead_heat="void"))
    both = pressing(sitting, (1, "snap-centre", 600), (2, "snap-centre", 600))
    assert moves(both) == ["1 snap-centre"]
    assert moves(pressing(sitting, (1, "snap", 600), (2, "snap-centre", 610))) == ["1 snap"]


def test_a_wrong_call_in_between_does_not_part_them_and_comes_too_late_to_cost():
    sitting = seated(snap(*SEATS, "key | hat", dead_heat="centre"), people=(1, 2, 3))
    change = pressing(sitting, (1, "snap", 600), (3, "snap", 610), (2, "snap", 620))
    assert moves(change) == ["1 tie 2", "3 snap"]
    assert change.sitting.table.counts == (2, 2, 2, 2)


def test_only_the_two_quickest_tie():
    sitting = seated(snap(*SEATS, "key | bell", dead_heat="void"), people=(1, 2, 3))
    change = pressing(sitting, (3, "snap", 600), (1, "snap", 610), (2, "snap", 620))
    assert moves(change) == ["3 tie 1"]
    assert {call.seat: call.outcome for call in change.calls} == {3: "good", 1: "good", 2: "beaten"}


def test_the_verdict_and_the_review_tell_of_one_dead_heat():
    edition, names = edition_of("snap"), ("Sun", "Moon")
    sitting, _, calls = pressing(seated(), (2, "snap", 600), (1, "snap", 630))
    (headline,) = headlines(edition, sitting, viewer_at((1, 2), names))
    assert headline.text == "A dead heat: Moon and Sun! House rule: no card moves."
    assert headline.told.departs
    moments = highlights_in(with_moves(BELLS, "2 tie 1"), calls, seen=1)[0].moments
    assert [(m.step, tell_moment(edition, m, names), kind_of(m)) for m in moments] == [
        (1, "Moon and Sun call “Snap!” in the same instant.", "right")
    ]
