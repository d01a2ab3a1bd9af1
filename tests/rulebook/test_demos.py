"""What makes a demo fit to learn from, beyond what `manage.py check` demands."""

import pytest

from rulebook.content.library import library
from rulebook.content.sheet import parts_of

EDITIONS = library().editions.values()
RULES = [rule for edition in EDITIONS for rule in edition.rules.values()]


def caption_parts(demo):
    return [part for caption in demo.record.captions.values() for part in parts_of(caption)]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rules_first_demo_lights_all_of_its_words(rule):
    demo = rule.demos[0]
    lit = {clause for step in demo.steps for event in step.events for clause in event.clauses}
    lit |= {clause for clauses, _ in caption_parts(demo) for clause in clauses}
    assert {clause.id for clause in rule.clauses} <= lit


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_demo_sets_its_scene_in_short_lines_and_asks_once_at_most(rule):
    for demo in rule.demos:
        clauses, _ = parts_of(demo.record.captions[0])[0]
        assert not clauses
        assert max(len(words) for _, words in caption_parts(demo)) < 90
        assert len(demo.record.questions) <= 1
