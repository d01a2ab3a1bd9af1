"""Loading a game's rulings."""

import re
from pathlib import Path
from typing import Any

from django.utils.safestring import SafeString
from pydantic import TypeAdapter

from rulebook.content.edition import Ruling
from rulebook.content.files import RulingEntry, blaming, read_text
from rulebook.content.prose import Prose
from rulebook.engine.game import Game
from rulebook.text.toml_text import parse

_FILE = TypeAdapter(dict[str, RulingEntry])


def load_rulings(game: Game, path: Path, prose: Prose) -> dict[str, Ruling]:
    if not path.exists():
        return {}
    with blaming(path):
        entries = _FILE.validate_python(parse(read_text(path)))
        return {
            key: _ruling(game, key, entry, prose.render(entry.why, path))
            for key, entry in entries.items()
        }


def _ruling(game: Game, key: str, entry: RulingEntry, why: SafeString) -> Ruling:
    if not re.fullmatch("[a-z][a-z0-9-]*", key):
        raise ValueError(f"{key}: name a ruling with small letters, digits and hyphens.")
    if entry.rule not in game.rules:
        raise ValueError(f"{key}: unknown rule id {entry.rule}.")
    if (entry.reading or entry.way) and entry.way not in game.readings.get(entry.reading, ()):
        raise ValueError(f"{key}: the engine has no reading {entry.reading} = {entry.way}.")
    usual = entry.way == game.defaults.get(entry.reading, "")
    values: dict[str, Any] = entry.model_dump() | {"why": why, "printed": entry.printed and usual}
    return Ruling(game=game.slug, id=key, usual=usual, **values)
