"""When two words count as the same word in a search."""

import re
import unicodedata
from typing import NamedTuple

_WORD = re.compile(r"[^\W_]+(?:['’‘ʼ][^\W_]+)*|†")
_NOT_VERBS = {"ruling", "reading"}  # Terms of ours, which "rule" and "read" would swamp.
_SHORTEST_ROOT = 3


class Word(NamedTuple):
    start: int
    end: int
    form: str  # In small letters, singular, and spelt our way.
    roots: frozenset[str]  # Two words match if they share one: "shuffled" and "shuffling".


def words_in(text: str) -> tuple[Word, ...]:
    forms = ((found, _form(found[0])) for found in _WORD.finditer(text))
    return tuple(Word(*found.span(), form, _roots(form)) for found, form in forms)


def _form(word: str) -> str:
    word = re.sub(
        r"['’‘ʼ]s$|['’‘ʼ\u0300-\u036f]", "", unicodedata.normalize("NFKD", word).casefold()
    )
    word = re.sub(r"(?<=..)ies$", "y", word)
    word = re.sub(r"(?:(?<=ss|ch|sh)|(?<=x))es$|(?<=..[^s])s$", "", word)
    return word.replace("center", "centre")


def _roots(form: str) -> frozenset[str]:
    stem = re.sub(r"(ed|ing)$", "", form)
    if stem == form or form in _NOT_VERBS:
        return frozenset([form])
    guesses = (stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem), re.sub(r"(?<=..)i$", "y", stem))
    # A root needs a vowel, or "thing" would be a form of "the".
    real = re.search("[aeiouy]", stem)
    return frozenset([form, *(root for root in guesses if real and len(root) >= _SHORTEST_ROOT)])
