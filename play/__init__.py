"""Solo play: bots, the race, simulation, and the saved games that visitors come back to."""
