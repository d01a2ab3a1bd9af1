"""Helpers for the tests. The benchmark borrows the player and the server."""
