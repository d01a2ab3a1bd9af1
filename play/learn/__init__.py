"""A lesson that you play, a stage at a time."""
