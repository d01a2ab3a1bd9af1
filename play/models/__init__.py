"""What is stored. docs/architecture.md explains how, and why."""

from play.models.classes import Answer, Keyholder, Pupil, SchoolClass, WrongCodes
from play.models.games import Leaf, SavedCall, SavedGame
from play.models.tables import Guest, SharedTable

__all__ = [
    "Answer",
    "Guest",
    "Keyholder",
    "Leaf",
    "Pupil",
    "SavedCall",
    "SavedGame",
    "SchoolClass",
    "SharedTable",
    "WrongCodes",
]
