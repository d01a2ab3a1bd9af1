"""The time that every process which serves the site agrees on."""

from time import time


def now() -> int:
    """In ms."""
    return round(time() * 1000)
