"""Who sits at a table."""

from play.bots.names import BOT_NAMES
from play.sitting.options import Options
from rulebook.content.narration import YOU, Names
from rulebook.engine.table import Seats

PAIR = ("Sun", "Moon")  # Two people at one screen.


def names_for(seats: int, people: Seats = (1,)) -> Names:
    bots, given = iter(BOT_NAMES), dict(zip(people, PAIR if people[1:] else (YOU,), strict=True))
    return tuple(given.get(seat) or next(bots) for seat in range(1, seats + 1))


def names_at(options: Options, seats: int) -> Names:
    """As they are heard at the table, where one person playing alone is "You"."""
    names = options.names or names_for(seats, options.people)
    return tuple(YOU if (seat,) == options.people else name for seat, name in enumerate(names, 1))


def names_to_keep(names: Names, seat: int) -> Names:
    """At a table that is taken over, names stay; but only the visitor's seat can be "You"."""
    spare = (name for name in BOT_NAMES if name not in names)
    return tuple(
        next(spare) if name == YOU and n != seat else name for n, name in enumerate(names, 1)
    )
