"""Loading a game's time line."""

from pathlib import Path

from django.utils.text import slugify

from rulebook.content.edition import Milestone
from rulebook.content.files import ContentError, TimeLineFile, read_shape
from rulebook.content.prose import Prose


def load_time_line(path: Path, prose: Prose) -> tuple[Milestone, ...]:
    if not path.exists():
        return ()
    milestones: dict[str, Milestone] = {}
    for entry in read_shape(path, TimeLineFile).entries:
        if "[@" not in entry.text:
            raise ContentError(path, f"{entry.title}: cite a source, as [@id].")
        if (key := f"when-{slugify(entry.title)}") in milestones:
            raise ContentError(path, f"{entry.title}: two entries have this title.")
        html = prose.render(entry.text, path)
        milestones[key] = Milestone(key, entry.when, entry.title, html, entry.sheet)
    return tuple(milestones.values())
