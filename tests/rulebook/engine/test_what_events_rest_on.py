"""Each event names its rules, and just those rulings that decided it."""

import pytest

from tests.support.tables import combination, play, snap

PAIR = ("key fish | bell", "key hat | bell")
HEAP = {"centre": "hat kite bell"}
IN_ORDER = ("1 2 3 4 | 1", "3 4 | 2", "4 1 | 3", "2 3 | 4")
OUT_OF_STEP = snap("bell key", "key bell")
ROUND = "1 turn, 2 turn, "

# A table, its moves, and what each event of the last move rests on.
CASES = [
    (snap(*PAIR), "2 snap", ["5", "6"]),
    (snap(*PAIR, "key | bell"), "2 snap", ["5", "6 three-alike"]),
    (snap(*PAIR, "key"), "2 snap, 2 turn", ["6"]),
    (snap(*PAIR, "key", turn=3), "3 turn, 2 snap", ["5 stays-good", "6"]),
    (snap(*PAIR, lead="next"), "2 snap", ["5", "6 next-leads"]),
    (snap(*PAIR, lead="next"), "1 snap", ["5", "6"]),
    (snap(*PAIR, "key", callers="anyone"), "3 snap", ["5 anyone-calls", "6"]),
    (snap(*PAIR, "key", callers="anyone"), "1 snap", ["5", "6"]),
    (snap("bell key", "key bell"), "1 turn, 1 snap, 2 turn", ["4"]),
    (snap("key | bell", "key hat", **HEAP), "2 snap-centre", ["9", "9 whole-heap", "9"]),
    (snap("key | bell", "key hat", centre="bell"), "2 snap-centre", ["9", "9", "9"]),
    (snap("key | bell", "key hat", **HEAP), "2 snap-centre, 2 turn", ["9 centre-leads"]),
    (snap("key | bell", "key hat", **HEAP), "1 snap-centre, 1 turn", ["4"]),
    (OUT_OF_STEP, ROUND * 2 + "1 turn", ["10 take-up", "4 play-on"]),
    (OUT_OF_STEP, ROUND * 3, ["10 take-up", "4"]),
    (combination(*IN_ORDER), "1 combination", ["5", "5"]),
    (combination(*reversed(IN_ORDER)), "4 combination", ["5 any-order", "5"]),
    (combination(*IN_ORDER[:3], ""), "1 combination", ["5 10", "5"]),
    (combination(*IN_ORDER[:2], "", ""), "1 combination", ["5 11", "5"]),
    (combination("1 2 | 1", "1 2 | 2", "1 3 | 4", ""), "1 combination", ["6 10", "6"]),
    (combination("| 1 2 3 4 1", *IN_ORDER[1:]), "1 combination", ["5", "5 which-card"]),
]


@pytest.mark.parametrize(("start", "moves", "expected"), CASES)
def test_an_event_rests_on(start, moves, expected):
    rests = [
        " ".join([*(rule.rpartition("-")[2] for rule in event.rules), *event.rulings])
        for event in play(start, moves).events
    ]
    assert rests == expected
