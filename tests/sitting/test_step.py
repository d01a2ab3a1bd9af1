"""The step, fed by hand: who goes last, how long a shout is held, and when to ask again."""

from play import timings
from play.bots.decisions import Shout
from play.sitting.step import Clock, Report, onward, step
from tests.sitting.test_dead_heats import moves, seated
from tests.support.tables import snap

BELLS = snap("key fish | bell", "fish key | bell")
HERE = Report(away=False, bot_turns=False, shown=0)
CALL = Shout(400, 1, "snap", 400)


def apart(now, silent=0):
    return Clock(now, reports={1: HERE._replace(pressed=400), 2: HERE._replace(silent=silent)})


def test_a_shout_is_held_until_the_other_page_has_been_silent_as_long():
    held = step(seated(BELLS), [CALL], apart(400, silent=399))
    assert (moves(held.progress), held.wanted) == ([], 400)
    judged = step(held.progress.sitting, [], apart(500, silent=400))
    assert moves(judged.progress) == ["1 snap"]
    assert judged.ask_again_ms == timings.LONGEST_VERDICT_MS


def test_and_no_longer_than_the_hold():
    held = step(seated(BELLS), [CALL], apart(400)).progress.sitting
    assert moves(step(held, [], apart(399 + timings.HOLD_MS)).progress) == []
    assert moves(step(held, [], apart(400 + timings.HOLD_MS)).progress) == ["1 snap"]


def test_a_shout_that_goes_last_gives_way_to_any_slower_one():
    held = step(seated(BELLS), [CALL._replace(goes_last=True)], Clock(400))
    sitting = held.progress.sitting
    assert (moves(held.progress), onward(sitting).after_ms) == ([], timings.GOES_LAST_MS)
    assert moves(step(sitting, [Shout(9000, 2, "snap")], Clock(9000)).progress) == ["2 snap"]
    assert moves(step(sitting, [], Clock(listening=True)).progress) == ["1 snap"]


def test_a_shout_that_goes_last_ties_with_no_other():
    shouts = [CALL._replace(goes_last=True), Shout(410, 2, "snap", 410)]
    assert moves(step(seated(), shouts, apart(410)).progress) == ["2 snap"]
