"""A sheet that nobody has cut is cut at its rules or paragraphs. The short sheets are made up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook.content.cutting import cuts_for
from rulebook.content.library import edition_of
from rulebook.content.sheet import cut_sheet, unwrapped


def cut(text):
    return {piece.id: piece.words.strip() for piece in cut_sheet(text, cuts_for(text, "x"))}


@pytest.mark.parametrize("between", ["\n", "\n\n", " ", "\n \n\t"])
@pytest.mark.parametrize(
    "labels",
    [
        "1. |2. |3. |4. ",
        "1) |2) |3) |4) ",
        "(1) |(2) |(3) |(4) ",
        "1.|2.|3.|4.",
        "1\t|2\t|3\t|4\t",
        "1st. |2d. |3rd. |4th. ",
        "Rule 1. |Rule 2. |Rule 3. |Rule 4. ",
        "Rule 1 |Rule 2 |Rule 3 |Rule 4 ",
        "RULE I.—|RULE II.—|RULE III.—|RULE IV.—",
        "I. |II. |III. |IV. ",
        "No. 1. |No. 2. |No. 3. |No. 4. ",
    ],
)
def test_rules_are_cut_at_their_numbers(labels, between):
    rules = [f"{label}Turn a card." for label in labels.split("|")]
    assert cut(between.join(rules)) == {f"x-{n}": rule for n, rule in enumerate(rules, 1)}


@pytest.mark.parametrize(
    "passages",
    [
        {
            "title": "THE GAME OF\n\nPOUNCE.\n\n",
            "paragraph-1": "Any number may play.\n\n",
            "x-1": "1. Deal.\n\nThe youngest deals.\n\n",
            "x-2": "2. Turn.\n\n",
            "heading-1": "(OVER)\n\n",
            "x-3": "3. Pounce.\n\n",
            "paragraph-2": "Printed at Nowhere.",
        },
        {  # Wrapped lines that only seem to be numbered.
            "x-1": "1. Deal as was done in the year\n1882. Each card counts\n2. An ace is more.\n",
            "x-2": "2. Turn, and score as in rule\n1. Then wait.\n",
            "x-3": "3. Pounce on 2.5 cards.",
        },
        {"x-1": "1. Deal\n", "x-2": "2. Turn\n", "x-3": "3. Pounce"},
        {"x-1": "1. Deal.\n", "x-2": "2. Turn.\n", "x-4": "4. Pounce."},
        {"x-1": "1. Score:\n(1) Cats.\n(2) Mice.\n", "x-2": "2. Turn.\n", "x-3": "3. Pounce."},
        {
            "x-1": "1. Deal.\n",
            "x-2": "2. Turn.\n",
            "heading-1": "Another way\n",
            "part-2-rule-1": "1. Deal.\n",
            "part-2-rule-2": "2. Turn.",
        },
        {"title": "Pounce\n", "paragraph-1": "Deal them all.\n", "paragraph-2": "Turn one."},
        {
            "paragraph-1": "Deal all the cards, one at a time, to\nthe left, until none "
            "of them is left.\nThen let the youngest of the players\nbegin.\n",
            "paragraph-2": "Turn a card, and lay it where all the\nothers can see it.",
        },
        {
            "paragraph-1": "Deal. If a player errs he pays.\n\n",
            "paragraph-2": "If a player errs twice he is out.",
        },
        {
            "title": "POUNCE\n\n",
            "paragraph-1": "Turn a card,\nCount to ten;\nWhoso holds the queen\nSits alone.\n\n",
            "paragraph-2": "Whoever is left with her at the end pays one of these:\n(a) a song.",
        },
        {"paragraph-1": "Pounce"},
    ],
)
def test_sheets_as_they_are_typed(passages):
    assert cut("".join(passages.values())) == {key: p.strip() for key, p in passages.items()}


def test_combination_is_cut_into_the_rules_that_we_gave_it():
    edition = edition_of("combination")
    passages = cut(edition.sheet.decode())
    assert [passages[f"x-{n}"] for n in range(1, 15)] == [r.words for r in edition.rules.values()]


def test_snap_has_no_numbers_though_it_has_initials_and_years():
    assert not any(key.startswith("x-") for key in cut(edition_of("snap").sheet.decode()))


BITS = ["1.", "2.", "3)", "RULE I.—", "II.", "Snap.", "SNAP", "a", "*", " ", "\xa0", "\n", "\n\n"]


@given(st.lists(st.sampled_from(BITS), max_size=60).map("".join).filter(str.strip))
def test_the_pieces_join_to_the_whole(text):
    pieces = cut_sheet(text, cuts_for(text, "x"))
    assert "".join(piece.space + piece.words for piece in pieces) == text


def test_a_year_that_starts_a_wrapped_line_is_no_item_of_a_list():
    line = "1. Deal all the cards, and let the youngest begin, as was done in"
    assert unwrapped(f"{line}\n1882. Then turn.") == f"{line} 1882. Then turn."
