"""An event as a page tells it."""

from typing import NamedTuple

from rulebook.content.edition import Edition, Passage
from rulebook.content.narration import Line, Names
from rulebook.engine.moves import Event


class Told(NamedTuple):
    """A line, with the rule that it links to."""

    line: Line
    rule: Passage


def tell_with_rule(edition: Edition, event: Event, names: Names) -> Told:
    return Told(edition.tell(event, names), edition.rules[event.rule])
