"""When two words count as the same word in a search. simplemma knows their forms."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from simplemma import is_known, lemmatize
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY

# "Rule 5" is one word, and so is the old sheets' "any one".
JOINED = r"rules?\s*\d\d?\b|(?:any|every|some) one\b"
_WORD = re.compile(rf"{JOINED}|[^\W_]+(?:['’‘ʼ][^\W_]+)*|†", re.IGNORECASE)
# Where the dictionary has another word in mind than we do: to it, a won is a coin.
_OUR_ROOTS = {
    **{"won": "win", "gone": "go", "lay": "lay", "playing": "play", "beating": "beat"},
    **{"sitting": "sit", "fixed": "fix", "ai": "ai", "reading": "reading"},
    **{"center": "centre", "centers": "centre", "license": "licence", "licenses": "licence"},
}


class Word(NamedTuple):
    start: int
    end: int
    form: str  # In small letters, with no accent or apostrophe.
    root: str  # Two words match if this is the same: "gave" and "gives".

    @property
    def is_a_rule(self) -> bool:
        return self.root.startswith("rule ")


def words_in(text: str) -> tuple[Word, ...]:
    return tuple(Word(*found.span(), *_read(found[0])) for found in _WORD.finditer(text))


@lru_cache(maxsize=8192)
def _read(written: str) -> tuple[str, str]:
    plain = unicodedata.normalize("NFKD", written).casefold()
    form = re.sub(r"['’‘ʼ]s$|['’‘ʼ\s\u0300-\u036f]", "", plain)
    form = re.sub(r"^rules?(?=\d)", "rule ", form)
    if not form.isalpha():
        return form, form
    return form, _OUR_ROOTS.get(form) or lemmatize(form, "en", low_memory=True).lower()


def is_english(word: Word) -> bool:
    return is_known(word.form, "en", low_memory=True)


def forms_of(roots: Collection[str]) -> dict[str, str]:
    """Every form that the dictionary has of these roots, and its root."""
    dictionary = LOW_MEMORY_DICTIONARY_FACTORY.get_dictionary("en")
    likely = [*_OUR_ROOTS, *(form for form, root in dictionary.items() if root in roots)]
    return {form: root for form, root in map(_read, likely) if root in roots}
