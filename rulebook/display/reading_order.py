"""A sheet's words in the order in which we take them to have been read."""

from rulebook.content.edition import Edition


def in_reading_order(edition: Edition) -> str:
    """Page by page, with a broken sentence given whole where it begins."""
    openings = sorted((p for p in edition.pieces if not p.resumes), key=lambda p: p.page)
    passages = edition.passages
    # The transcription's first piece has nothing before it to part it from another.
    return "".join((p.space or "\n\n") + passages[p.id].words for p in openings).strip()
