"""What is stored. docs/architecture.md explains how, and why."""

from play.models.classes import Answer, Keyholder, Pupil, SchoolClass, WrongCodes
from play.models.games import Leaf, SavedCall, SavedGame

__all__ = [
    "Answer",
    "Keyholder",
    "Leaf",
    "Pupil",
    "SavedCall",
    "SavedGame",
    "SchoolClass",
    "WrongCodes",
]
