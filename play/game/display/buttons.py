"""Each person's buttons."""

from typing import NamedTuple

from play.game.display.cast import Viewer
from play.sitting.sitting import Sitting
from play.sitting.snapshot import Phase
from rulebook.content.edition import Edition
from rulebook.display.buttons import Button, bar

# With two at a keyboard, each has a row of keys under one hand, in the order of their buttons.
PAIR_KEYS = ("ASDF", "HJKL")


class Edge(NamedTuple):
    """One person's edge of the screen."""

    person: int
    seat: int
    name: str
    buttons: tuple[Button, ...]


def side_of(edition: Edition, sitting: Sitting, viewer: Viewer, person: int) -> Edge:
    seat, names = viewer.seats[person - 1], viewer.names
    offered = bar(edition, sitting.table, names, seat, sitting.go_on)
    buttons = [_just_now(edition, sitting, seat, button) for button in offered]
    if len(viewer.seats) > 1:
        keys, suffix = PAIR_KEYS[person - 1][-len(buttons) :], "" if person == 1 else f"-{person}"
        buttons = [
            button._replace(id=button.id + suffix, key=key)
            for button, key in zip(buttons, keys.rjust(len(buttons)), strict=True)
        ]
    return Edge(person, seat, names[seat - 1], tuple(buttons))


def _just_now(edition: Edition, sitting: Sitting, seat: int, button: Button) -> Button:
    """What the race makes of a button that the table offers."""
    verbs, judged = edition.wording.verbs, sitting.phase is Phase.VERDICT
    if button.role == "call":
        # A race stays open for those who have not spoken, whatever a quicker call has done.
        return button._replace(inert=not sitting.may_call(seat) or (button.inert and not judged))
    if button.role == "turn":
        return button._replace(means=verbs[button.verb].means, inert=True) if judged else button
    if sitting.so_far.first_winner:
        return button._replace(label="Play on", means="for places")
    if judged:
        return button._replace(label="Go on", means="when you like")
    if sitting.table.turn != seat and sitting.table.turn in sitting.people:
        return button._replace(verb="turn", label=verbs["turn"].label, inert=True)
    return button
