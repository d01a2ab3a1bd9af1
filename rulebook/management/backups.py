"""Copying an SQLite database with SQLite's own backup, which is safe while the site is serving."""

import filecmp
import logging
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time

from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import Error, connection, transaction
from filelock import FileLock

from rulebook.site.database import (
    Trouble,
    applied_steps,
    complaint,
    misfit,
    sqlite_file,
    trouble_behind,
    trouble_writing_in,
)

COPY_LIFE = timedelta(days=30)

log = logging.getLogger(__name__)


class Corrupt(CommandError):
    pass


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
    """The backup is upgraded on the side, so the site's database changes in one step."""
    with alone(), _checked_copy(file, beside=live) as draft:
        _upgrade(draft, file)
        try:
            with suppress(Corrupt):  # What is corrupt cannot be copied, and is why one restores.
                if misfit() is Trouble.FOREIGN:
                    raise complaint(Trouble.FOREIGN)
                if applied_steps():
                    keep_copy("restore")
            with closing(_open(draft)) as backup, connection.wrap_database_errors:
                with transaction.atomic():  # The copying would wait for a lock without end.
                    pass
                backup.backup(connection.connection)  # So that a running site sees it too.
        except Error as error:
            if trouble_behind(error) is not Trouble.CORRUPT:
                raise complaint(error) from None
            connection.close()
            return back_up(draft, live)
    return games_in(live)


def alone() -> AbstractContextManager[object]:
    """One upgrade at a time. The others wait."""
    live = sqlite_file()
    try:
        return FileLock(f"{live}.lock").acquire() if live else nullcontext()
    except OSError as error:
        raise CommandError(f"Cannot write beside {live}: {error.strerror}.") from None


def keep_copy(before: str) -> None:
    """An earlier copy is never overwritten, and a retry makes no second one."""
    live = live_file()
    with _checked_copy(live, beside=live.with_stem(f"{live.stem}-before-{before}")) as draft:
        for n in count(1):
            copy = live.with_stem(f"{live.stem}-before-{before}{f'-{n}' if n > 1 else ''}")
            if not copy.exists() or filecmp.cmp(draft, copy, shallow=False):
                draft.replace(copy)
                break
    log.warning("A copy of the database is kept for %d days in %s", COPY_LIFE.days, copy)


def drop_old_copies() -> None:
    """They hold what visitors have since deleted."""
    if live := sqlite_file():
        ours = rf"{re.escape(live.stem)}-before-(0\d\d\d|restore)(-\d+)?{re.escape(live.suffix)}"
        for file in live.parent.glob("*-before-*"):
            with suppress(OSError):  # Another process may be doing the same.
                age = timedelta(seconds=time() - file.stat().st_mtime)
                if re.fullmatch(ours, file.name) and age > COPY_LIFE:
                    file.unlink()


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
        raise Corrupt(
            f"{file} is corrupt, or is not a database. Unpack an archive first."
        ) from None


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
            with closing(_open(source)) as old, closing(sqlite3.connect(draft)) as database:
                old.backup(database)
                database.execute("PRAGMA journal_mode=DELETE")  # So that it is one file.
            games_in(draft)
            yield draft
    except (OSError, sqlite3.Error) as error:
        full = trouble_writing_in(beside.parent) is Trouble.FULL
        reason = "the disk is full" if full else getattr(error, "strerror", None) or error
        raise CommandError(f"Cannot write {beside}: {reason}.") from None


def _open(file: Path) -> sqlite3.Connection:
    mode = "rw" if os.access(file, os.W_OK) else "ro"  # Only a writer clears up after itself.
    return sqlite3.connect(f"{file.resolve().as_uri()}?mode={mode}", uri=True)


def _upgrade(draft: Path, file: Path) -> None:
    connection.close()
    live, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], draft
    try:
        if misfit() is Trouble.LATER:
            raise CommandError(f"{file} was made by a later version of this site. Upgrade first.")
        call_command(migrate.Command(), verbosity=0, skip_checks=True)
    except Error as error:
        raise CommandError(f"Cannot upgrade {file}, so nothing was changed: {error}") from None
    finally:
        connection.close()
        connection.settings_dict["NAME"] = live
