"""The content, read once and kept in memory."""

from functools import cache
from pathlib import Path

from django.conf import settings

from rulebook.content.edition import Edition, Library
from rulebook.content.loading import load_library

_load_once = cache(load_library)


def library() -> Library:
    return _load_once(Path(settings.RULEBOOK_CONTENT), settings.DATA_DIR)


def edition_of(game: str) -> Edition:
    return library().editions[game]
