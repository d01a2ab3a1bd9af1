"""Who sits at a table."""

from rulebook.content.narration import YOU, Names

BOT_NAMES = ("Ada", "Ben", "Cora", "Dev", "Elsa", "Finn", "Gita", "Hugo", "Iris", "Jude", "Kit")


def names_for(seats: int) -> Names:
    return (YOU, *BOT_NAMES[: seats - 1])
