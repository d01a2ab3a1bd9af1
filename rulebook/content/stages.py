"""The stages of a lesson, as their files give them."""

from dataclasses import dataclass
from pathlib import Path

from rulebook.content.files import Aim, StageFile, blaming, read_shape
from rulebook.content.narration import YOU
from rulebook.engine.game import Game
from rulebook.engine.reader import record_from
from rulebook.engine.record import FORMAT, Record

MOST_MOVES = 12  # A stage is short, and `check` tries every way through it.


@dataclass(frozen=True)
class Stage:
    about: StageFile
    record: Record  # Its moves are what happens for as long as the learner makes no call.
    path: Path

    @property
    def slug(self) -> str:
        """Without its number, so that remembered stars outlive a change of order."""
        return self.path.stem.lstrip("0123456789-")

    @property
    def seat(self) -> int:
        return self.record.names.index(YOU) + 1


def load_stages(game: Game, folder: Path) -> tuple[Stage, ...]:
    return tuple(_stage(game, path) for path in sorted(folder.glob("*.toml")))


def _stage(game: Game, path: Path) -> Stage:
    about = read_shape(path, StageFile)
    with blaming(path):
        record = record_from({"format": FORMAT, "game": game.slug, **about.position})
        if about.rule not in game.rules:
            raise ValueError(f"unknown rule id {about.rule}.")
        if record.names.count(YOU) != 1:
            raise ValueError(f"position.names: call the learner’s seat, and no other, {YOU}.")
        if len(record.moves) > MOST_MOVES:
            raise ValueError(f"position.moves: a stage has at most {MOST_MOVES}.")
        if about.won == Aim():
            raise ValueError("won: give event, shows or holds.")
    return Stage(about, record, path)
