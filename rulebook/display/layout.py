"""What the table's template is given: only what anyone sitting there could see."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebook.content.narration import Names, ordinal, whose
from rulebook.engine.moves import Event
from rulebook.engine.table import CENTRE, Card, Table


class Place(NamedTuple):
    """A seat, or the centre."""

    number: int
    name: str
    hand: int | None
    pile: int
    face: Card | None
    face_label: str
    showing: bool  # Not just the trace of a card that has gone.
    marks: str  # CSS classes.
    status: str
    change: str
    tag: str


class Layout(NamedTuple):
    own: Place  # Nearest the reader.
    others: tuple[Place, ...]
    centre: Place | None
    pack: int
    aside: int
    crowd: str  # CSS classes, so that a table of many seats still fits on a screen.
    travel: str  # Pairs such as "2>1": where cards have just gone.


def lay_out(
    table: Table,
    names: Names,
    has_centre: bool,
    events: Sequence[Event] = (),
    changes: Sequence[int] = (),
    judged: Sequence[Card | None] = (),
    traces: Sequence[Card | None] = (),
    nearest: int = 1,
) -> Layout:
    """`judged` cards stay in view over what is there now; `traces` only mark emptied places."""
    count = len(table.seats) + 1
    marks: list[list[str]] = [[] for _ in range(count)]
    tags, deeds, verdicts = [""] * count, [""] * count, [""] * count
    for event in events:
        if event.turned_on:
            tags[event.seat] = f"on {whose(names[event.turned_on - 1])} turn"
        if event.shown_at is not None:
            marks[event.shown_at].append("turned")
        elif event.took_up:
            marks[event.seat].append("took-up")
            deeds[event.seat] = "shuffled" if event.shuffled else "took up"
        elif event.verdict:
            marks[event.seat].append("caller")
            for judged_place in event.seats:
                verdicts[judged_place] = verdicts[judged_place] or event.verdict

    def place(number: int, real: Card | None) -> Place:
        kept = judged[number] if judged else None
        face = kept or real or (traces[number] if traces else None)
        change = changes[number] if changes else 0
        seat = table.seat(number) if number else None
        status = _status(table, number) if number else ""
        classes = marks[number] + ["gone"] * (face != real) + ["changed"] * bool(change)
        if verdicts[number] and (not traces or face == traces[number]):
            classes.append(verdicts[number])  # Never on a card that the call only uncovered.
        return Place(
            number=number,
            name=names[number - 1] if number else "Centre",
            hand=len(seat.hand) if seat else None,
            pile=len(seat.pile if seat else table.centre),
            face=face,
            face_label=f"{face}, {'showing' if face == real else 'just moved'}",
            showing=bool(kept or real),
            marks=" ".join([*classes, f"is-{status.split()[-1]}"] if status else classes),
            status=status,
            change=f"{change:+}".replace("-", "−") if change else deeds[number],
            tag=tags[number],
        )

    centre = place(CENTRE, table.faces[CENTRE])
    own, *others = (place(seat, table.faces[seat]) for seat in table.leftwards(nearest))
    losers = [str(n) for n, change in enumerate(changes) if change < 0]
    gainers = [n for n, change in enumerate(changes) if change > 0]
    return Layout(
        own=own,
        others=tuple(others),
        centre=centre if has_centre else None,
        pack=len(table.pack) if table.dealing else 0,
        aside=0 if table.dealing else len(table.pack),
        crowd="full crowded" if len(others) > 3 else "full" if len(others) == 3 else "",
        travel=" ".join(f"{a}>{b}" for a in losers or ["pack"] for b in gainers),
    )


def _status(table: Table, number: int) -> str:
    if table.dealing:
        return "dealer" if number == len(table.seats) else ""
    if number in table.winners:
        return "winner"
    if place := table.place_of(number):
        return ordinal(place)
    if table.seat(number).out:
        return "out"
    return "next" if number == table.turn and not table.ending else ""
