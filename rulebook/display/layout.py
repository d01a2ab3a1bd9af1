"""What the table's template is given: only what anyone sitting there could see."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rulebook.content.edition import Edition
from rulebook.content.narration import Names, name_of, ordinal, whose
from rulebook.engine.game import Game
from rulebook.engine.moves import Event, Verdict
from rulebook.engine.steps import Beat
from rulebook.engine.table import CENTRE, Card, Cards, Seat, Table

CAMEOS = {path.stem for path in (Path(__file__).parents[1] / "static/rulebook/cameos").iterdir()}


class Bubble(NamedTuple):
    text: str
    verdict: str


class Press(NamedTuple):
    """A button over part of a place. It sends `do` with the form that holds the table."""

    part: str  # "slot", "hand", "face" or "stand".
    value: str  # Or, if it begins with "#", it is a link to that.
    label: str
    chosen: bool | None = None  # None, unless it is one of a few.


class News(NamedTuple):
    """What has just happened at a table."""

    events: Sequence[Event] = ()
    changes: Sequence[int] = ()  # Cards gained or lost at each place.
    judged: Sequence[Card | None] = ()  # These stay in view, over whatever is there now.
    traces: Sequence[Card | None] = ()  # These only mark the places that a call has emptied.
    bubbles: Mapping[int, Bubble] = {}
    presses: Mapping[int, Sequence[Press]] = {}  # A centre that has one is laid even when empty.
    centre: bool = False  # So is this one.
    beat: Beat | None = None  # Its cards are shown moving.
    standing: Table | None = None  # In mid-move, this says who is next and who is out.


class Place(NamedTuple):
    """A seat, or the centre."""

    number: int
    name: str
    cameo: str
    hand: int
    pile: int
    face: Card | None
    face_label: str
    showing: bool  # Not just the trace of a card that has gone.
    marks: str  # CSS classes.
    status: str
    change: str
    tag: str
    bubble: Bubble | None
    presses: tuple[Press, ...] = ()
    badge: str = ""  # About the person, and not their cards.
    lifted: Cards = ()  # In the air, above the pile.


class Row(NamedTuple):
    name: str
    places: tuple[Place, ...]


class Layout(NamedTuple):
    rows: tuple[Row, ...]
    shape: str  # CSS classes, from which the cards take their size.
    aside: int
    travel: str  # Pairs such as "2>1": where cards have just gone.
    cards: frozenset[Card]  # Face down too: they say which packs to draw.
    shifts: str = ""  # JSON, for shifts.js.


def cameo_of(name: str) -> str:
    return f"rulebook/cameos/{name.lower() if name.lower() in CAMEOS else 'guest'}.svg"


def bubble(edition: Edition, verb: str, verdict: Verdict | None) -> Bubble:
    wording = edition.wording.verbs[verb]
    return Bubble(wording.shout or wording.label, verdict or "beaten")


def lay_out(
    game: Game, table: Table, names: Names, news: News = News(), nearest: int = 1
) -> Layout:
    """The seats go clockwise from `nearest`, in two rows, with any centre between them."""
    own, *others = (_place(game, table, names, news, seat) for seat in table.leftwards(nearest))
    across = (len(others) + 2) // 2 if len(others) > 1 else 1
    beside = len(others) - across
    left = (beside + 1) // 2
    far = others[left : left + across]
    near = [*reversed(others[:left]), own, *reversed(others[left + across :])]
    centre = _place(game, table, names, news, CENTRE)
    if table.dealing:
        centre = centre._replace(name="Pack", pile=len(table.pack), marks="centre pack")
    middle = [centre] if centre.face or centre.presses or news.centre or table.dealing else []
    seats, columns = len(table.seats), across
    if seats <= 4:  # The centre lies between the others, and not in a row of its own.
        far, columns = [far[0], *middle, *far[1:]], 2 + len(middle)
    rows = (
        Row("far", tuple(far)),
        Row("middle", tuple(middle) if seats > 4 else ()),
        Row("near", tuple(near)),
    )
    spread = " long-names" if seats > 4 and max(map(len, names)) > len("Seat 12") else ""
    losers = [str(n) for n, change in enumerate(news.changes) if change < 0]
    gainers = [n for n, change in enumerate(news.changes) if change > 0]
    return Layout(
        rows=tuple(row for row in rows if row.places),
        shape=f"seats-{seats} columns-{columns}" + (" with-centre" if middle else "") + spread,
        aside=0 if table.dealing else len(table.pack),
        travel=" ".join(f"{a}>{b}" for a in losers or [str(CENTRE)] for b in gainers),
        cards=frozenset(table.cards),
        shifts=_shifts(news.beat) if news.beat else "",
    )


def _shifts(beat: Beat) -> str:
    """Each with the card that it will cover."""
    faces = beat.before.faces
    return json.dumps([[*shift[:4], faces[shift.target.place]] for shift in beat.event.shifts])


def _place(game: Game, table: Table, names: Names, news: News, number: int) -> Place:
    seat = table.seat(number) if number else Seat((), table.centre)
    name = names[number - 1] if number else "Centre"
    kept = news.judged[number] if news.judged else None
    trace = news.traces[number] if news.traces else None
    if news.changes and news.changes[CENTRE] > 0:
        kept = trace = None  # A card that has gone to the centre would seem to match itself.
    face = kept or seat.showing or trace
    change = news.changes[number] if news.changes else 0
    status = _status(game, news.standing or table, number) if number else ""
    kind = "seat" if number else "centre"
    marks = [kind, f"hand-{_thickness(len(seat.hand))}", f"pile-{_thickness(len(seat.pile))}"]
    if face != seat.showing:
        marks.append("gone")
    if status:
        marks.append(f"is-{status}")
    tag = deed = verdict = ""
    for event in news.events:
        if event.shown_at == number:
            marks.append("turned")
            # A beat says an early card in words too, so there a tag on any other would mislead.
            if event.turned_on and game.to_spot and not (news.beat and event.turned_on == number):
                tag = f"on {whose(names[event.turned_on - 1])} turn"
        elif event.took_up and event.seat == number and not news.beat:
            marks.append("took-up")
            deed = "shuffled" if event.shuffled else "took up"
        elif event.verdict and number in event.seats:
            verdict = verdict or event.verdict
    if verdict and (not news.traces or face == trace):
        marks.append(verdict)  # Never on a card that the call only uncovered.
    return Place(
        number=number,
        name=name,
        cameo=cameo_of(name),
        hand=len(seat.hand),
        pile=len(seat.pile),
        face=face,
        face_label=f"{name_of(face or '')}, {'showing' if face == seat.showing else 'just moved'}",
        showing=bool(kept or seat.showing),
        marks=" ".join(marks),
        status=status,
        change=f"{change:+}".replace("-", "−") if change else deed,
        tag=tag,
        bubble=news.bubbles.get(number),
        presses=tuple(news.presses.get(number, ())),
        lifted=news.beat.lifted.get(number, ()) if news.beat else (),
    )


def _thickness(cards: int) -> int:
    """From 0 to 5: a step for each doubling."""
    return min(5, cards.bit_length())


def _status(game: Game, table: Table, number: int) -> str:
    if table.dealing:
        return "dealer" if number == len(table.seats) else ""
    if number in table.winners:
        return "winner"
    if place := game.place_of(table, number):
        return ordinal(place)
    if table.seat(number).out:
        return "out"
    return "next" if number == table.turn and not table.ending else ""
