"""Putting an export in a folder, beside whatever its owner keeps there."""

import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from rulebook.views.visit import CHECKSUMS

# Inside the folder, which may be a drive of its own. One left by a power cut is cleared next time.
WORKROOM = ".unfinished-export"


class NotOurs(Exception):
    """Its message names the files."""


def make_sure_of_room(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Refuses if anything of the owner's is in the way. Gives what `_earlier` found."""
    earlier = _earlier(folder)
    paths = {folder / name for name in (*names, CHECKSUMS, f"{WORKROOM}/{CHECKSUMS}")}
    ours = {folder / name for name in (*earlier, f"{WORKROOM}/{CHECKSUMS}")}
    in_the_way = set(filter(os.path.lexists, paths - ours))
    for parent in {parent for path in paths for parent in path.parents} - set(folder.parents):
        if parent.is_symlink() or (parent.exists() and not parent.is_dir()):
            in_the_way.add(parent)
    if folder in in_the_way:
        raise NotOurs(f"{folder} is a file, not a folder.")
    if named := sorted(path.relative_to(folder).as_posix() for path in in_the_way):
        more = f" and {len(named) - 5:,} more" if named[5:] else ""
        raise NotOurs(
            f"{folder} holds {', '.join(named[:5])}{more}, which the export would overwrite, and "
            "which no export left like that. Move that away, or choose a new folder."
        )
    return earlier


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    earlier = make_sure_of_room(folder, files)
    lines = {name: _line(name, files[name]) for name in sorted(files)}
    changed = [name for name in lines if lines[name] != earlier.get(name)]
    # An owner may have added their own files to the list, so only our own folders are tidied.
    tops = {name.split("/")[0] for name in files}
    gone = [name for name in earlier if name not in files and name.split("/")[0] in tops]
    workroom = folder / WORKROOM
    shutil.rmtree(workroom, ignore_errors=True)
    # Until the last move the list vouches for old and new alike, so a retry knows them both.
    listed = b"".join(lines.values())
    lists = {"meanwhile": listed + b"".join(earlier.values()), CHECKSUMS: listed}
    try:
        for name, content in ({name: files[name] for name in changed} | lists).items():
            (workroom / name).parent.mkdir(parents=True, exist_ok=True)
            (workroom / name).write_bytes(content)
        (workroom / "meanwhile").replace(folder / CHECKSUMS)
        for name in gone:
            (folder / name).unlink()
            with suppress(OSError):  # It stops at the first folder that is not empty.
                os.removedirs((folder / name).parent)
        for name in (*changed, CHECKSUMS):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (workroom / name).replace(folder / name)
    finally:
        shutil.rmtree(workroom, ignore_errors=True)


def _earlier(folder: Path) -> dict[str, bytes]:
    """The files that are as an export left them, each with its line in the list."""
    listed = _held(folder, CHECKSUMS)
    if not listed or b"  about/keeping/index.html\n" not in listed:
        return {}  # Somebody else's list, of somebody else's files.
    found = {CHECKSUMS: b""}
    for line in listed.splitlines(keepends=True):
        name = line.decode(errors="replace").partition("  ")[2].rstrip("\n")
        if (content := _held(folder, name)) is not None and _line(name, content) == line:
            found[name] = line
    return found


def _held(folder: Path, name: str) -> bytes | None:
    """If it is a plain file within the folder, with no link on the way to it."""
    path = folder / name
    plain = path.is_file() and path.is_relative_to(folder) and path.resolve() == path
    return path.read_bytes() if plain else None


def _line(name: str, content: bytes) -> bytes:
    """As sha256sum writes it."""
    return f"{sha256(content).hexdigest()}  {name}\n".encode(errors="replace")
