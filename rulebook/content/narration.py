"""Putting events into English. The sentences are content: see `games/wording.toml`."""

from collections.abc import Mapping, Sequence

from rulebook.engine import GAMES
from rulebook.engine.moves import Event
from rulebook.engine.record import Record
from rulebook.engine.table import CENTRE, Card
from rulebook.text.names import is_visible, isolated

YOU = "You"  # A seat with this name is spoken to, not about.
OURS = " [ed.]"
Names = tuple[str, ...]


def plain_names(record: Record) -> Names:
    """To store, or to hand to another program."""
    names = enumerate(record.names or [""] * len(record.start.seats), 1)
    return tuple(name if is_visible(name) else f"Seat {n}" for n, name in names)


def names_in(record: Record) -> Names:
    """To show."""
    return tuple(map(isolated, plain_names(record)))


def tell(sentences: Mapping[str, str], event: Event, names: Names) -> str:
    return sentences[event.kind].removesuffix(OURS).format_map(_words(event, names))


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def kind_of(card: Card) -> str:
    return _spoken(card)[0]


def name_of(card: Card) -> str:
    return _spoken(card)[1]


def _spoken(card: Card) -> tuple[str, str]:
    """No two games have a card in common, so a card is enough to tell whose it is."""
    own = (game.spoken[card] for game in GAMES.values() if card in game.spoken)
    return next(own, (card.replace("-", " "),) * 2)


def a_card(card: Card) -> str:
    kind = kind_of(card)
    return f"{'an' if kind[0] in 'aeiou' else 'a'} {kind}"


def whose(name: str) -> str:
    return "your" if name == YOU else f"{name}’s"


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"  # Tables seat twelve.


def winners_line(winners: Sequence[int], names: Names, past: bool = False) -> str:
    if not winners:
        return "Nobody wins."
    sentence = "{Them} share the win." if len(winners) > 1 else "{Them} win{them_s}."
    if past:
        sentence = "{Them} shared the win." if len(winners) > 1 else "{Them} won."
    return sentence.format_map(_words(Event("", "", seats=tuple(winners)), names))


def _words(event: Event, names: Names) -> dict[str, object]:
    """Everything that a sentence may have in braces."""
    name = names[event.seat - 1] if event.seat else ""
    others = [names[seat - 1] for seat in event.seats if seat != CENTRE]
    you, they = name == YOU, len(others) > 1 or others == [YOU]
    them = listed(["you" if other == YOU else other for other in others])
    piles = (shift for shift in event.shifts if shift.source.part == "pile")
    gained = sum(shift.count for shift in piles if shift.source.place != event.seat)
    return {
        "Who": name,
        "who": "you" if you else name,
        "Whose": "Your" if you else whose(name),
        "whose": whose(name),
        "s": "" if you else "s",
        "is": "are" if you else "is",
        "has": "have" if you else "has",
        "Them": YOU + them[3:] if others[:1] == [YOU] else them,
        "them": them,
        "their": listed([whose(other) for other in others]),
        "them_s": "" if they else "s",
        "them_is": "are" if they else "is",
        "own": f", counting {whose(name)} own" if event.seat in event.seats else "",
        "gain": f", and gain{'' if you else 's'} {counted(gained, 'card')}" if gained else "",
        "in_all": " in all" if len(others) > 1 else "",
        "each": " each" if len(others) > 1 else "",
        "plural": "s" if len(others) > 1 else "",
        "all": "both" if len(event.cards) == 2 else "all",
        "card": kind_of(event.cards[0]) if event.cards else "",
        "a_card": a_card(event.cards[0]) if event.cards else "",
        "cards": listed(event.cards),
        "no_cards": listed([f"no {card}" for card in event.cards]),
        "n": event.number,
        "n_cards": counted(event.number, "card"),
    }
