"""The Parlour Rulebook: a rule sheet that runs."""

__version__ = "1.2.0"
