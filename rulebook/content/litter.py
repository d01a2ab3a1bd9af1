"""What systems, cameras, drives and editors leave in a folder, beside what a person put there."""

from fnmatch import fnmatchcase
from pathlib import Path

_LITTER = (
    *(".*", "__macosx", "icon\r", "network trash folder", "temporary items"),  # A Mac's.
    *("thumbs.db", "ehthumbs*.db", "desktop.ini", "*:zone.identifier", "*\uf03azone.identifier"),
    *("$recycle.bin", "recycler", "system volume information", "lost+found", "found.[0-9]*"),
    *("@eadir", "*@syno*", "#recycle", "#snapshot", "@recycle", "@recently-snapshot"),  # A NAS's.
    *("*.aae", "*.xmp", "*.thm", "picasa.ini"),  # Beside a photograph.
    *("*~", "~$*", "#*#", "*.bak", "*.swp", "*.tmp", "__pycache__"),  # An editor's.
)


def is_litter(name: str) -> bool:
    return any(fnmatchcase(name.casefold(), pattern) for pattern in _LITTER)


def held_in(folder: Path, pattern: str = "*") -> list[Path]:
    """What a person put there, by name; nothing, if there is no such folder."""
    return sorted(path for path in folder.glob(pattern) if not is_litter(path.name))
