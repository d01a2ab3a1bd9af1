"""Copying an SQLite database with SQLite's own backup, which is safe while the site is serving."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from rulebook.site.database import Trouble, sqlite_file, trouble_writing_in


def live_file() -> Path:
    if not (file := sqlite_file()):
        raise CommandError(
            f"The database is {connection.display_name}, and this command is for SQLite. "
            "Use pg_dump and pg_restore, as docs/hosting.md shows."
        )
    return file


def back_up(live: Path, file: Path) -> int:
    """Returns the number of games. `file` appears whole or not at all."""
    with _checked_copy(live, beside=file) as draft:
        for suffix in ("-wal", "-shm"):  # An earlier file's would be played over this one.
            Path(f"{file}{suffix}").unlink(missing_ok=True)
        draft.replace(file)
    return games_in(file)


def restore(file: Path, live: Path) -> int:
    with _checked_copy(file, beside=live) as draft:
        _refuse_if_newer(draft, file)
        try:
            _copy(draft, live)  # Through SQLite, so that a running site sees it too.
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise
            return back_up(draft, live)
    return games_in(live)


def games_in(file: Path) -> int:
    """Checks every page of the file on the way."""
    try:
        with closing(_open(file)) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            return int(database.execute("SELECT count(*) FROM play_savedgame").fetchone()[0])
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_ERROR:
            raise CommandError(f"{file} is not a database of this site.") from None
        if isinstance(error, sqlite3.OperationalError):
            raise CommandError(f"Cannot read {file}: {error}.") from None
        raise CommandError(f"{file} is corrupt, or is not a database.") from None


@contextmanager
def _checked_copy(source: Path, beside: Path) -> Iterator[Path]:
    if not source.is_file():
        raise CommandError(f"There is no database at {source}.")
    if beside.exists() and beside.samefile(source):
        raise CommandError(f"{source} is the site's own database. Name another file.")
    games_in(source)
    try:
        with TemporaryDirectory(dir=beside.parent) as folder:
            draft = Path(folder) / "draft"
            _copy(source, draft)
            with closing(sqlite3.connect(draft)) as database:
                database.execute("PRAGMA journal_mode=DELETE")  # So that it is one file.
            games_in(draft)
            yield draft
    except (OSError, sqlite3.Error) as error:
        full = trouble_writing_in(beside.parent) is Trouble.FULL
        reason = "the disk is full" if full else getattr(error, "strerror", None) or error
        raise CommandError(f"Cannot write {beside}: {reason}.") from None


def _copy(source: Path, target: Path) -> None:
    with closing(_open(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _open(file: Path) -> sqlite3.Connection:
    mode = "rw" if os.access(file, os.W_OK) else "ro"  # Only a writer clears up after itself.
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode={mode}", uri=True)


def _refuse_if_newer(draft: Path, file: Path) -> None:
    with closing(_open(draft)) as database:
        applied = set(database.execute("SELECT app, name FROM django_migrations"))
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError(f"{file} was made by a later version of this site. Upgrade first.")
