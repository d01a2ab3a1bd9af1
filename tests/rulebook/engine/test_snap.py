import pytest

from rulebook.engine import GAMES
from tests.support.tables import play, refusal, snap

BELLS = ("kite key | fish bell", "key hat | hat bell", "fish key | kite")


class TestTurning:
    def test_the_top_card_goes_on_the_pile_and_the_turn_passes_left(self):
        after = play(snap("bell key", "key bell", turn=2), "2 turn")
        assert after.seats == ["bell key |", "bell | key"]
        assert after.table.turn == 1

    def test_the_first_card_is_rule_3_and_the_next_is_rule_4(self):
        start = snap("bell key", "key bell")
        assert play(start, "1 turn").events[-1].rule == "snap-3"
        assert play(start, "1 turn, 2 turn").events[-1].rule == "snap-4"

    def test_an_empty_hand_takes_up_the_pile_in_the_order_turned(self):
        after = play(snap("| bell key hat", "key"), "1 turn")
        assert after.seats[0] == "key hat | bell"
        assert after.kinds == ["took-up", "turned"]

    def test_the_turn_skips_seats_that_are_out(self):
        start = snap("", "bell", "", "bell")
        assert play(start).table.turn == 2
        assert play(start, "2 turn").table.turn == 4

    @pytest.mark.parametrize(
        ("move", "why"),
        [("2 turn", "not-in-turn"), ("3 turn", "has-no-cards"), ("4 snap", "no-such-seat")],
    )
    def test_refusals(self, move, why):
        assert refusal(snap("bell", "bell", ""), move) == why

    def test_only_equal_hands_and_a_bare_table_are_told_as_a_fresh_deal(self):
        assert play(snap("bell key", "key bell")).kinds == ["seated", "dealt"]
        assert play(snap("bell key", "key")).kinds == ["seated"]

    def test_a_shuffled_pack_is_dealt_a_card_each_with_the_rest_set_aside(self):
        table = GAMES["snap"].deal(("bell", "key", "hat", "kite", "fish"), 2, {})
        assert [seat.hand for seat in table.seats] == [("bell", "hat"), ("key", "kite")]
        assert table.pack == ("fish",)

    def test_dealing_goes_round_and_sets_the_rest_aside(self):
        start = snap("", "", pack="bell key key bell hat")
        after = play(start, "2 deal, 2 deal")
        assert after.seats == ["bell key |", "key bell |"]
        assert after.table.pack == ("hat",)
        assert refusal(start, "1 deal") == "not-dealer"
        assert refusal(start, "2 deal, 1 turn") == "still-dealing"
        assert refusal(start, "2 deal, 2 deal, 2 deal") == "nothing-to-deal"


class TestSnap:
    def test_the_caller_takes_his_own_pile_then_the_other_and_leads(self):
        after = play(snap(*BELLS), "2 snap")
        assert after.seats == ["kite key |", "key hat hat bell fish bell |", "fish key | kite"]
        assert after.table.turn == 2

    def test_three_alike_are_taken_leftwards_from_the_caller(self):
        after = play(snap("key | hat bell", "key | bell", "key | fish bell"), "2 snap")
        assert after.seats[1] == "key bell fish bell hat bell |"

    def test_the_second_to_speak_is_too_late_and_loses_nothing(self):
        after = play(snap(*BELLS), "2 snap, 1 snap")
        assert after.kinds == ["too-late"]
        assert after.table == play(snap(*BELLS), "2 snap").table

    def test_a_second_match_is_still_good_on_a_settled_table(self):
        start = snap("key | bell", "key | bell", "key | hat", "key | hat")
        assert play(start, "1 snap, 4 snap").seats[3] == "key hat hat |"

    def test_the_next_card_unsettles_the_table(self):
        assert play(snap(*BELLS), "2 snap, 2 turn, 2 snap").centre == "key"

    def test_a_match_stays_good_until_it_is_covered(self):
        start = snap(*BELLS, turn=3)
        assert play(start, "3 turn, 2 snap").kinds[0] == "snap"
        assert play(start, "3 turn, 1 turn, 2 snap").kinds[0] == "no-like"

    def test_from_a_seat_that_is_out_it_is_ignored(self):
        start = snap("key | bell", "key | bell", "", callers="anyone")
        assert play(start, "3 snap").table == play(start).table

    def test_reading_anyone_takes_the_first_match_leftwards(self):
        seats = ("key | bell", "key | fish", "key | hat", "key | kite bell", "key | clock hat")
        after = play(snap(*seats, callers="anyone"), "2 snap")
        assert after.seats[1] == "key hat clock hat | fish"

    def test_reading_next_leaves_the_turn(self):
        assert play(snap(*BELLS, turn=3, lead="next"), "2 snap").table.turn == 3


class TestMistakes:
    def test_calling_on_other_players_cards_puts_the_pile_on_the_centre(self):
        after = play(snap(*BELLS, centre="hat"), "3 snap")
        assert (after.seats[2], after.centre) == ("fish key |", "hat kite")

    def test_the_card_that_showed_is_named_as_the_top_of_the_centre(self):
        assert play(snap(*BELLS), "1 snap-centre").events[1].cards == ("bell",)

    def test_a_mistake_opens_a_fresh_race_and_winning_the_centre_does_not(self):
        start = snap(*BELLS, centre="kite")
        before, wrong, good = (play(start, m).table for m in ("", "3 snap", "3 snap-centre"))
        assert start.game.opens_race(before, wrong)
        assert not start.game.opens_race(before, good)

    def test_one_that_moves_no_card_leaves_the_idle_counts(self):
        after = play(snap("bell key", "key bell", ""), "1 turn, 3 snap-centre")
        assert after.table.seat(1).idle == 1

    def test_a_wrong_snap_centre_is_a_mistake_too(self):
        assert play(snap(*BELLS), "1 snap-centre").centre == "fish bell"

    def test_with_no_pile_it_costs_the_top_card_of_the_hand(self):
        after = play(snap("bell key", "key"), "1 snap")
        assert (after.seats[0], after.centre) == ("key |", "bell")

    def test_it_silences_the_seat_until_the_next_card(self):
        start = snap("key hat | bell", "bell key", turn=2)
        assert play(start, "1 snap, 1 snap").kinds == ["call-from-silenced"]
        assert play(start, "1 snap, 2 turn, 1 snap-centre").seats[0] == "key hat bell bell |"

    def test_a_silenced_seat_that_is_out_is_out_for_good(self):
        after = play(snap("| bell", "bell key", "key"), "1 snap, 2 turn, 1 snap-centre")
        assert (after.kinds, after.seats[0]) == (["call-from-silenced"], "|")


class TestSnapCentre:
    SEATS = ("key | fish bell", "key | hat", "key | kite bell")

    def test_it_takes_the_centre_then_each_matching_pile_leftwards(self):
        after = play(snap(*self.SEATS, centre="clock bell"), "2 snap-centre")
        assert after.seats == ["key |", "key clock bell kite bell fish bell | hat", "key |"]
        assert (after.centre, after.table.turn) == ("", 2)

    def test_reading_card_takes_only_the_top(self):
        after = play(snap(*self.SEATS, centre="clock bell", centre_prize="card"), "2 snap-centre")
        assert (after.seats[1], after.centre) == ("key bell kite bell fish bell | hat", "clock")

    @pytest.mark.parametrize(("comeback", "holds"), [("yes", "bell bell |"), ("no", "|")])
    def test_a_seat_that_is_out_may_come_back(self, comeback, holds):
        start = snap("key | bell", "key", "", centre="bell", comeback=comeback)
        assert play(start, "3 snap-centre").seats[2] == holds


class TestShuffling:
    START = snap("bell key", "key bell")
    A_PASS = "1 turn, 2 turn, 1 turn, 2 turn, "

    def test_it_leaves_the_idle_count(self):
        moves = "1 turn, 2 turn, 1 turn, 2 turn, 1 shuffle key bell"
        assert play(snap("bell key", "key bell"), moves).table.seat(1).idle == 2

    def test_after_a_barren_pass_it_changes_the_order_and_nothing_else(self):
        after = play(self.START, self.A_PASS + "1 shuffle key bell")
        assert (after.seats, after.table.turn) == (["key bell |", "| key bell"], 1)

    @pytest.mark.parametrize(
        ("start", "moves", "why"),
        [
            (START, "1 turn, 2 turn, 1 shuffle bell", "hand-not-empty"),
            (START, A_PASS + "2 shuffle key bell", "not-in-turn"),
            (START, A_PASS + "1 shuffle key key", "not-the-pile"),
            (snap("| bell key", "key"), "1 shuffle key bell", "pass-not-barren"),
            (
                snap("bell", "key bell key"),
                "1 turn, 2 turn, 2 snap, 1 shuffle bell",
                "pass-not-barren",
            ),
            (
                snap("bell", "key bell", shuffle="never"),
                "1 turn, 2 turn, 1 shuffle bell",
                "no-shuffling",
            ),
            (snap("bell", "", centre="key"), "1 turn, 1 shuffle bell", "lone-shuffle"),
        ],
    )
    def test_refusals(self, start, moves, why):
        assert refusal(start, moves) == why


class TestALonePlayer:
    def test_after_a_pass_the_nearest_untried_kind_is_drawn_to_the_top(self):
        after = play(snap("key fish", "", centre="hat kite bell bell"), "1 turn, 1 turn, 1 turn")
        assert (after.centre, after.seats[0]) == ("hat bell bell kite", "fish | key")

    @pytest.mark.parametrize(("reading", "winners"), [("nobody", ()), ("last-player", (1,))])
    def test_when_every_kind_is_tried_the_game_ends_with_no_card_turned(self, reading, winners):
        start = snap("key", "", centre="hat bell", centre_unbeaten=reading)
        after = play(start, "1 turn, 1 turn, 1 turn")
        assert after.result == ("centre", winners)
        assert "turned" not in after.kinds

    def test_a_call_that_moves_cards_forgets_what_was_tried(self):
        start = snap("key fish", "", centre="hat bell")
        after = play(start, "1 turn, 1 turn, 1 turn, 1 snap, 1 turn, 1 turn")
        assert after.centre == "bell key hat"
        after = play(start, "1 turn, 1 turn, 1 turn, 1 snap, 1 turn, 1 turn, 1 turn")
        assert after.centre == "key hat bell"

    def test_each_drawn_kind_gets_a_whole_pass(self):
        start = snap("key fish", "", centre="hat bell")
        assert play(start, "1 turn," * 4).kinds == ["turned"]

    def test_matching_the_centre_wins(self):
        assert play(snap("bell", "", centre="bell"), "1 turn, 1 snap-centre").result == (
            "won",
            (1,),
        )


class TestEndings:
    def test_the_last_two_are_named_only_when_a_third_goes_out(self):
        assert "last-two" in play(snap("key | bell", "key", "| bell"), "1 snap").kinds
        assert "last-two" not in play(snap("key | bell", "key | bell"), "1 snap").kinds

    def test_taking_every_card_wins_and_nothing_may_follow(self):
        start = snap("key | bell", "| bell")
        assert play(start, "1 snap").result == ("won", (1,))
        assert refusal(start, "1 snap, 2 snap") == "game-over"

    def test_nobody_wins_when_every_card_is_in_the_centre(self):
        start = snap("| key", "", centre="bell", centre_unbeaten="last-player")
        assert play(start, "1 snap").result == ("centre", ())

    def test_with_no_kind_shared_those_with_most_cards_win(self):
        assert play(snap("bell bell", "key | key", "hat")).result == ("blocked", (1, 2))

    def test_the_top_of_the_centre_keeps_a_game_alive_but_not_what_is_under_it(self):
        assert play(snap("bell", "key", centre="hat key")).result == (None, ())
        assert play(snap("bell", "key", centre="key hat")).result == ("blocked", (1, 2))

    @pytest.mark.parametrize(
        ("reading", "result"), [("play-on", (None, ())), ("one-pass", ("one-pass", (1,)))]
    )
    def test_the_last_two(self, reading, result):
        start = snap("bell key", "key", last_two=reading)
        assert play(start, "1 turn, 2 turn, 1 turn").result == (None, ())
        assert play(start, "1 turn, 2 turn, 1 turn, 2 turn").result == result


def test_a_call_may_be_written_as_it_is_shouted():
    start = snap("key | bell", "key | bell", centre="bell")
    assert play(start, "1 Snap!").kinds[0] == "snap"
    assert play(start, "1 Snap Centre!").kinds[0] == "snap-centre"


def test_snap_on_a_match_with_the_centre_is_wrong_for_that_reason():
    start = snap("key | hat", "key | bell", centre="hat")
    for caller, centre in ((1, "hat hat"), (2, "hat bell")):
        after = play(start, f"{caller} snap")
        assert (after.kinds[0], after.centre) == ("like-centre", centre)
