"""What a catalogue would say of a sheet, and the slips in it that we would correct."""

from collections.abc import Sequence
from pathlib import Path

from rulebook.content.files import ContentError, GameFile, Shape, read_shape
from rulebook.content.sheet import Piece


class Correction(Shape):
    passage: str
    reads: str
    means: str
    why: str


class Citation(Shape):
    """There is no author, since neither sheet names one. What is not known is left out."""

    title: str
    publisher: str = ""
    place: str = ""
    year: int | None = None
    series: str = ""
    number: str = ""
    note: str = ""
    corrections: list[Correction] = []


def load_citation(folder: Path, about: GameFile, pieces: Sequence[Piece]) -> Citation:
    path = folder / "citation.toml"
    if not path.exists():
        return Citation(title=about.sheet)
    citation = read_shape(path, Citation)
    for slip in citation.corrections:
        if sum(piece.words.count(slip.reads) for piece in pieces if piece.id == slip.passage) != 1:
            raise ContentError(path, f"corrections: {slip.passage} must have {slip.reads!r} once.")
    return citation
