"""A step of a demo, on its own page or in a lesson."""

from dataclasses import replace

from rulebook.content.edition import Demo, Edition
from rulebook.content.narration import names_in
from rulebook.display.lines import Quote
from rulebook.display.questions import ask
from rulebook.display.stepper import Shown, show_step


def show_demo(edition: Edition, demo: Demo, number: int, answer: str) -> Shown:
    """At the start, before anything has happened, it quotes the rule that it is about."""
    record, step = demo.record, demo.steps[number]
    question = ask(edition, record, number, step.table)
    shown = show_step(edition, step, names_in(record), question, answer)
    if number or shown.marked:
        return shown
    leaning = tuple(quote for quote in shown.quotes if quote.leanings)
    own = edition.rules[record.rule]
    quoted = any(quote.rule is own for quote in leaning)
    return replace(shown, quotes=leaning if quoted else (Quote(own), *leaning))
