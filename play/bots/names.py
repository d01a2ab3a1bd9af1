"""The bots are characters of ours. Each has a cameo of the same name."""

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
