from contextlib import contextmanager

from play.together.party import holding
from play.together.umpire import shout
from tests.together.people import BELLS, playing


def test_an_untimed_call_is_not_made_slower_by_its_wait_for_the_table(
    clock, quiet_bots, monkeypatch
):
    @contextmanager
    def long_queue():
        clock.wait(1200)
        yield

    nan, _ = playing(BELLS)
    clock.wait(600)
    monkeypatch.setattr("play.together.party._queue", long_queue())
    nan.press("snap", ms="")
    (shout,) = nan.sitting.race.waiting
    assert (shout.delay_ms, shout.ms) == (600, None)


def test_a_game_that_is_saved_twice_under_one_lock_keeps_both_changes(clock, quiet_bots):
    nan, _ = playing(BELLS)
    clock.wait(600)
    with holding(nan.table.pk) as party:
        for guest, ms in zip(party.guests, (600, 400), strict=True):
            shout(party, guest, party.table.race, "snap", ms)
    assert nan.moves == ["2 snap"]
