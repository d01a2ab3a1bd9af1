"""The quarrels that the workbench opens on. Each is a record, titled in a family's words."""

from pathlib import Path

from rulebook.content.files import QuarrelFile, blaming, read_shape
from rulebook.engine.game import Game
from rulebook.engine.reader import record_from
from rulebook.engine.record import FORMAT, Record
from rulebook.engine.steps import steps_of


def load_quarrels(game: Game, folder: Path) -> tuple[Record, ...]:
    return tuple(_quarrel(game, path) for path in sorted(folder.glob("*.toml")))


def _quarrel(game: Game, path: Path) -> Record:
    file = read_shape(path, QuarrelFile)
    with blaming(path):
        record = record_from(
            {"format": FORMAT, "game": game.slug, **file.position, "title": file.title}
        )
        if not record.moves:
            raise ValueError("position.moves: end with the move that the quarrel is about.")
        if (played := len(list(steps_of(record))) - 1) < len(record.moves):
            raise ValueError(f"position.moves: move {played} is refused, and only the last may be.")
    return record
