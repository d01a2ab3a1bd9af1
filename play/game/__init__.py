"""Setting up a game, its screen, its end, its review, and sharing it."""
