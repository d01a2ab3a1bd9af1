"""Who sits at a table."""

from play.solo.options import Options
from rulebook.content.narration import YOU, Names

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


def names_for(seats: int) -> Names:
    return (YOU, *BOT_NAMES[: seats - 1])


def names_at(options: Options, seats: int) -> Names:
    """As the visitor hears them: their own seat is "You"."""
    names = options.names or names_for(seats)
    return tuple(YOU if seat == options.seat else name for seat, name in enumerate(names, 1))


def names_to_keep(names: Names, seat: int) -> Names:
    """At a table that is taken over, names stay; but only the visitor's seat can be "You"."""
    spare = (name for name in BOT_NAMES if name not in names)
    return tuple(
        next(spare) if name == YOU and n != seat else name for n, name in enumerate(names, 1)
    )
