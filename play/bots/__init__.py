"""Bots: their levels, their decisions, the race to speak, and playing one another. No Django."""
