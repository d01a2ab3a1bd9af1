"""A step of a demo, on its own page or in a lesson."""

from dataclasses import replace

from rulebook.content.edition import Demo, Edition
from rulebook.content.narration import names_in
from rulebook.display.questions import ask
from rulebook.display.stepper import Shown, show_step


def show_demo(edition: Edition, demo: Demo, number: int, answer: str) -> Shown:
    """At the start, before anything has happened, it quotes the rule that it is about."""
    record, step = demo.record, demo.steps[number]
    question = ask(edition, record, number, step.table)
    shown = show_step(edition, step, names_in(record), question, answer)
    return shown if number else replace(shown, quotes=(edition.rules[record.rule],))
