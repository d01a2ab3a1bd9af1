"""[ed.] has one place: before the words that are ours."""

import re

import pytest
from django.template.loader import render_to_string

from rulebook.content.library import library
from rulebook.display.lines import tell_with_rule
from rulebook.engine import GAMES
from tests.support.site import html

NAMES = tuple("ABCDEFGHIJKL")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("page", ["how-to-play", "rules", "print"])
def test_on_a_page_words_follow_every_mark(client, page, game):
    main = html(client.get(f"/{page}/{game}/")).one("main")
    marked = [each.text for each in main.all("p") + main.all("li") if each.all(css="ed")]
    assert marked
    assert [text for text in marked if re.search(r"\bed\.( ed\.|$)", text)] == []


def test_a_line_opens_with_one_mark_however_many_rulings_it_rests_on():
    seen = set()
    for edition in library().editions.values():
        steps = (step for demo in edition.demos.values() for step in demo.steps)
        for event in (event for step in steps for event in step.events):
            told = tell_with_rule(edition, event, NAMES)
            if told.ours and not told.departs:
                seen.add(len(told.rulings))
                line = render_to_string("components/lines.html", {"lines": [told]})
                before, after = line.split("data-say")
                assert (before.count('class="ed"'), after.count('class="ed"')) == (1, 0)
    assert max(seen) > 1
