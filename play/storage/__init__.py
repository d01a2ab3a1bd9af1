"""Saving games, opening them, and the room that they may take."""
