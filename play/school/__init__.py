"""The lesson on paper, a class, and its board. Nothing imports it."""
