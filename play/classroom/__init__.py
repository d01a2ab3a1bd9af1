"""The lesson, its bet, and a class that takes it."""
