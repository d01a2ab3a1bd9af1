"""The sources as their page lists them: by subject, each linked by its title."""

from collections.abc import Sequence
from pathlib import Path

from rulebook.content.edition import Listing
from rulebook.content.files import ContentError, Source
from rulebook.content.prose import SEEN, Prose


def by_subject(sources: Sequence[Source], path: Path, prose: Prose) -> dict[str, list[Listing]]:
    subjects: dict[str, list[Listing]] = {}
    for number, source in enumerate(sources, 1):
        if source.title not in source.text:
            raise ContentError(path, f"{source.id}: the title is not in the text, word for word.")
        listing = Listing(number, source, prose.render(_linked(source), path), SEEN[source.seen])
        subjects.setdefault(source.subject, []).append(listing)
    return subjects


def _linked(source: Source) -> str:
    title = source.title or source.text
    return (
        source.text.replace(title, f"[{title}](<{source.url}>)", 1) if source.url else source.text
    )
