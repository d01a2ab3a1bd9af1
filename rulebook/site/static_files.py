from hashlib import sha256
from importlib.resources import files
from pathlib import Path


def hash_of(*packages: str) -> str:
    """One for all their static files, so that scripts and styles can name each other plainly."""
    found = (file for name in packages for file in Path(f"{files(name)}/static").rglob("*.*"))
    contents = sorted(file.name.encode() + sha256(file.read_bytes()).digest() for file in found)
    return sha256(b"".join(contents)).hexdigest()[:12]
