"""What is stored. docs/architecture.md explains how, and why."""

from play.models.games import Leaf, SavedCall, SavedGame

__all__ = ["Leaf", "SavedCall", "SavedGame"]
