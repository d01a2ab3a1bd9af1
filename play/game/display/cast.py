"""Who sits at a table."""

from typing import NamedTuple

from play.sitting.options import Options
from rulebook.content.narration import YOU, Names, counted
from rulebook.engine.table import Seats
from rulebook.text.names import isolated

EMBLEMS = ("Sun", "Moon", "Comet", "Cloud", "Rose", "Crown")  # For people with no name.
# The bots are characters of ours. Each has a cameo of the same name.
BOT_NAMES = (
    "Ada",
    "Ben",
    "Cora",
    "Dev",
    "Elsa",
    "Finn",
    "Gita",
    "Hugo",
    "Iris",
    "Jude",
    "Kit",
    "Lola",
)


def names_for(seats: int, people: Seats = (1,), opponent: str = "") -> Names:
    """An opponent's friends come from the far end of the cast, who have no habits of their own."""
    friends = (name for name in reversed(BOT_NAMES) if name != opponent)
    bots = iter(BOT_NAMES if opponent in ("", BOT_NAMES[0]) else (opponent, *friends))
    given = dict(zip(people, EMBLEMS if people[1:] else (YOU,), strict=False))
    return tuple(given.get(seat) or next(bots) for seat in range(1, seats + 1))


def without_friends(options: Options) -> Names:
    """For a copy of a shared game, where the people sat first: emblems in place of their names."""
    return names_for(len(options.names), tuple(range(1, options.company + 2)))


class Viewer(NamedTuple):
    """Whoever is looking at one screen."""

    seats: Seats  # Those that it plays: one, two or none.
    names: Names  # As they are heard there, where someone with a screen of their own is "You".


def viewer_at(seats: Seats, names: Names) -> Viewer:
    heard = (YOU if (n,) == seats else isolated(name) for n, name in enumerate(names, 1))
    return Viewer(seats, tuple(heard))


def viewer_of(options: Options, seats: int) -> Viewer:
    """At a game whose people all share one screen."""
    return viewer_at(options.people, options.names or names_for(seats, options.people))


def names_at(options: Options, seats: int) -> Names:
    return viewer_of(options, seats).names


def names_to_keep(names: Names, seat: int) -> Names:
    """At a table that is taken over, names stay; but only the visitor's seat can be "You"."""
    spare = (name for name in BOT_NAMES if name not in names)
    return tuple(
        next(spare) if name == YOU and n != seat else name for n, name in enumerate(names, 1)
    )


def who_plays(options: Options, seats: int) -> str:
    if options.company:
        return "At a shared table"
    count = seats - len(options.people)
    if not count:
        return "Two people"
    names = names_at(options, seats)
    first = next(name for n, name in enumerate(names, 1) if n not in options.people)
    bots = f"{first} and {counted(count - 1, 'friend')}" if count > 1 else first
    return f"Against {bots}" if options.alone else f"Two people, against {bots}"
