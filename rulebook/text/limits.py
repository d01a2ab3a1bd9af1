"""How large a record may be. Its text is held to these before it is parsed."""

MOST_MOVES = 20_000
MOST_BYTES = 1024 * 1024
