"""The JPEGs that readers are sent: made once for each picture, and kept in the data folder."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from filelock import FileLock

from rulebook import __version__
from rulebook.content.files import ContentError, blaming

_PROGRAM = Path(__file__).with_name("pictures.py")
_FAILED = "it is cut short or damaged, or memory or disk ran out. Try a fresh or smaller copy."


class Picture(NamedTuple):
    original: Path
    folder: Path  # Named for the original's content. It holds small.jpg and large.jpg.
    width: int  # Of the small one.
    height: int


class Converted:
    def __init__(self, data: Path) -> None:
        self.folder, self.used = data / "converted-scans", set[Path]()
        self.lock = FileLock(data / "converted-scans.lock")  # Several workers may start at once.

    def picture(self, path: Path) -> Picture:
        with blaming(path):
            stat = path.stat()  # While these stay the same, the picture need not be read again.
            seen = ascii((__version__, path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
            note = self.folder / f"{hashlib.sha256(seen.encode()).hexdigest()}.txt"
            self.used.add(note)
            with suppress(FileNotFoundError, NotADirectoryError):
                return self._kept(path, note.read_text())
            with path.open("rb") as file:
                name = f"{hashlib.file_digest(file, 'sha256').hexdigest()}-{__version__}"
        try:
            with self.lock:
                self.folder.mkdir(exist_ok=True)
                if not (self.folder / name).exists():
                    self._convert(path, name)
                note.write_text(name)
            return self._kept(path, name)
        except OSError as error:
            problem = f"it cannot be converted into {self.folder}: {error.strerror}."
            raise ContentError(path, problem) from None

    def _kept(self, path: Path, name: str) -> Picture:
        self.used.add(folder := self.folder / name)
        outcome = json.loads((folder / "outcome.json").read_text())
        if isinstance(outcome, str):
            raise ContentError(path, outcome)
        return Picture(path, folder, *outcome)

    def _convert(self, path: Path, name: str) -> None:
        draft = Path(mkdtemp(dir=self.folder))  # If it stays a draft, `sweep` clears it.
        ran = subprocess.run([sys.executable, "-P", _PROGRAM, path, draft], capture_output=True)
        if ran.returncode:
            raise ContentError(path, _FAILED)
        (draft / "outcome.json").write_bytes(ran.stdout)
        for written in draft.iterdir():  # Else a power cut could leave it named, but empty.
            with written.open("ab") as file:
                os.fsync(file.fileno())
        draft.rename(self.folder / name)

    def sweep(self) -> None:
        """Clears whatever no picture has asked for."""
        if stale := set(self.folder.glob("*")) - self.used:
            with suppress(OSError), self.lock:
                for path in stale:
                    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
