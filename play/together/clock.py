from time import time


def now() -> int:
    """In ms. Every process that serves the site must agree on it."""
    return round(time() * 1000)
