"""Scripted players, and the figures that are made with them. No Django."""
