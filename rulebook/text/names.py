"""A person's name, in any script. `regex` knows newer letters and emoji than Python does."""

import unicodedata
from functools import lru_cache

import regex

LONGEST_NAME = 60  # In code points: what a record, a link and the database hold.
# Joiners, Mongolian's vowel separator and the tags of Wales's flag are part of a spelling.
_NO_PART = regex.compile(
    r"(?V1)[[\p{Cc}\p{Cf}\p{Cs}\p{NChar}]--[\s\u200c\u200d\u180e\U000e0020-\U000e007f]]"
)
_JOINING_NOTHING = regex.compile(r"^[ \u200c\u200d]+|(?<!\p{M})[ \u200c\u200d]+$")
_VISIBLE = regex.compile(r"[^\s\p{M}\p{Default_Ignorable_Code_Point}\u2800\ufffc\U0001d159]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}\p{Bidi_Control}]")


def letters_of(text: str) -> list[str]:
    """As a reader counts them: a letter with its accents is one, and so is any emoji."""
    return regex.findall(r"\X", text)


def is_visible(name: str) -> bool:
    return bool(_VISIBLE.search(name))


def tidy_name(typed: str) -> str:
    """On one line, with no control characters; or nothing, if none of it can be seen."""
    text = unicodedata.normalize("NFC", _NO_PART.sub("", typed[:1000]))
    name = _JOINING_NOTHING.sub("", " ".join(text.split())).strip()
    return name if is_visible(name) else ""


def shortened(name: str) -> str:
    """To fit a record, and never in the middle of a letter."""
    return name if len(name) <= LONGEST_NAME else "".join(letters_of(name[: LONGEST_NAME + 1])[:-1])


@lru_cache(maxsize=1024)
def isolated(name: str) -> str:
    """For a page: a name that runs from right to left must not turn the words round it."""
    if not _RIGHT_TO_LEFT.search(name):
        return name
    bare = regex.sub(r"\p{Bidi_Control}", "", name)
    return f"\N{FIRST STRONG ISOLATE}{bare}\N{POP DIRECTIONAL ISOLATE}"
