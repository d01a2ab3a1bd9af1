"""Rules are divided into clauses, and `check` holds the demos to lighting them."""

import pytest

from rulebook.content.library import edition_of
from rulebook.content.sheet import parts_of
from rulebook.engine import GAMES
from tests.rulebook.test_checks import complaint, edit

DEMO = """
format = 1
game = "snap"
rule = "snap-1"
title = "Two"
moves = ["1 turn", "2 turn", "1 turn"]
seats = [{ hand = ["bell", "key"] }, { hand = ["key", "bell"] }]
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_rule_is_its_clauses_word_for_word(game):
    for rule in edition_of(game).rules.values():
        assert " ".join(clause.words for clause in rule.clauses) == rule.words.replace("*", "")
        assert " ".join(clause.html for clause in rule.clauses) == rule.html


def test_a_caption_is_cut_at_each_bracket_of_clauses():
    assert parts_of("Look. [ed.]\n[snap-2c snap-2d] Backs. [snap-1b]Ring.") == [
        ((), "Look. [ed.]"),
        (("snap-2c", "snap-2d"), "Backs."),
        (("snap-1b",), "Ring."),
    ]
    assert parts_of("") == []


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        ("game.toml", '"sitting around"', '"standing"', "does not go on with 'standing'"),
        ("game.toml", '["This game", ', "[", "must open with the rule’s first words"),
        ("game.toml", '"that all may"', '"not toward"', "snap-3c ends in the middle of some"),
        ("game.toml", '"by turning", "taking care", ', "", "snap-3a is over 25 words"),
        ("rulings.toml", '"snap-6b"', '"snap-5b"', "snap-5b is not a clause of snap-6"),
    ],
)
def test_a_bad_clause_names_its_file(snap_folder, file, old, new, says):
    edit(snap_folder / file, old, new)
    message = complaint()
    assert f"snap/{file}: " in message
    assert says in message


def test_check_names_what_a_demo_fails_to_light(snap_folder):
    (snap_folder / "demos" / "snap-1.toml").write_text(DEMO + 'captions.0 = "[snap-1z] Sit."')
    message = complaint()
    assert "no demo lights snap-1b, “sitting around a table.”" in message
    assert "snap-1.toml: (rulebook.E001) captions: snap-1 has no clause snap-1z." in message
    # Sitting down lights it. The caption does not, nor do three cards, the first in two beats.
    assert "most of its beats should light snap-1, but only 1 of 6 do." in message
