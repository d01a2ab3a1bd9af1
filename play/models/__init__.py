"""What is stored. docs/architecture.md explains how, and why."""

from play.models.classes import Answer, Pupil, SchoolClass, WrongCodes
from play.models.games import Leaf, SavedCall, SavedGame

__all__ = ["Answer", "Leaf", "Pupil", "SavedCall", "SavedGame", "SchoolClass", "WrongCodes"]
