"""People and bots at a table: the phase, the race and the tally. No Django."""
