"""The static files, straight from their packages, so that a host has nothing to collect."""

from collections.abc import Iterable
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path


def static_files(apps: Iterable[str]) -> dict[str, Path]:
    specs = (find_spec(app) for app in apps if "." not in app)
    folders = [Path(spec.origin).with_name("static") for spec in specs if spec and spec.origin]
    return {
        file.relative_to(folder).as_posix(): file
        for folder in folders
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }


def hash_of(files: dict[str, Path]) -> str:
    """One for them all, so that scripts and styles can name each other plainly."""
    contents = (name.encode() + sha256(file.read_bytes()).digest() for name, file in files.items())
    return sha256(b"".join(contents)).hexdigest()[:12]
