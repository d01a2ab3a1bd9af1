"""The Parlour Rulebook: a rule sheet that runs."""

from datetime import date

__version__ = "1.2.0"
RELEASED = date(2026, 12, 29)  # Citations give it, so it changes with the version.
