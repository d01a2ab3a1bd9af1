"""What a shared table counts at the end of a game."""

from tests.together.people import LAST_CARDS, playing


def test_a_call_that_comes_after_the_end_is_good_and_the_win_counts_once(clock):
    nan, tom = playing(LAST_CARDS)
    clock.wait(600)
    nan.press("snap")
    clock.wait(3000, nan)
    assert "Nan1Tom0" in nan.text.replace(" ", "")
    tom.press("snap", ms=350)
    assert "Nan1Tom0" in tom.text.replace(" ", "")
    assert "Calls: 1 right, 0 missed" in tom.page.one(id="result-line").text
