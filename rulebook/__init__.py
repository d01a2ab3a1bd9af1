"""The Parlour Rulebook: a rule sheet that runs."""

from datetime import date

__version__ = "1.4.0"
RELEASED = date(2026, 12, 30)  # Citations give it, so it changes with the version.
