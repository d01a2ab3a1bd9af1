"""Pupils' nicknames."""

from collections.abc import Collection
from random import Random

from rulebook.engine import GAMES

_WORDS = """Amber Bold Brave Breezy Bright Calm Cheery Clever Cosmic Cosy Curious Daring Dashing
Eager Gentle Golden Grand Happy Jolly Keen Kind Lively Lucky Merry Mighty Nimble Noble Plucky Silver
Sunny"""
NICKNAMES = [f"{word} {card.title()}" for word in _WORDS.split() for card in GAMES["snap"].kinds]


def new_nickname(taken: Collection[str], dice: Random) -> str:
    """With a first word of its own, while there is one left."""
    free = [name for name in NICKNAMES if name not in taken]
    words = {name.split()[0] for name in taken}
    return dice.choice([name for name in free if name.split()[0] not in words] or free)


def card_of(nickname: str) -> str:
    return nickname.rpartition(" ")[2].lower()
