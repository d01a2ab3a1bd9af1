"""Whether the database is sound, and if it is not, why."""

import errno
import os
import sqlite3
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, InterfaceError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper


class Trouble(StrEnum):
    CORRUPT = "the database is corrupt"
    READ_ONLY = "the database cannot be written: it is read-only"
    FULL = "the database cannot be written: the disk is full"
    BUSY = "the database cannot be written: another program has locked it"
    OUT_OF_REACH = "the database cannot be read"


_BY_CODE: dict[int | str, Trouble] = {
    sqlite3.SQLITE_CORRUPT: Trouble.CORRUPT,
    sqlite3.SQLITE_NOTADB: Trouble.CORRUPT,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_BUSY: Trouble.BUSY,
    # PostgreSQL's:
    "XX001": Trouble.CORRUPT,
    "XX002": Trouble.CORRUPT,
    "25006": Trouble.READ_ONLY,
    "42501": Trouble.READ_ONLY,
    "53100": Trouble.FULL,
}
_ADVICE = {
    Trouble.CORRUPT: "Put a backup in its place, with `rulebook restore FILE --force`.",
    Trouble.READ_ONLY: "Let this user write to it, and to its folder.",
    Trouble.FULL: "Make some room, and start again.",
    Trouble.BUSY: "Close that program, and start again.",
}


def sqlite_file() -> Path | None:
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def where() -> str:
    return str(sqlite_file() or f"the database {connection.settings_dict['NAME']}")


def trouble_behind(error: Error) -> Trouble | None:
    """None if the fault is in what we asked, and not in the database."""
    cause = error.__cause__
    code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code in _BY_CODE:
        return _BY_CODE[code]
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    # SQLite often gives a full disk only as "disk I/O error".
    file = sqlite_file()
    return (file and trouble_writing_in(file.parent)) or Trouble.OUT_OF_REACH


def trouble_writing_in(folder: Path) -> Trouble | None:
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(2**16))
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return Trouble.FULL if full else Trouble.READ_ONLY
    return None


def examine() -> Trouble | None:
    """Reads the whole of an SQLite file, and tries a write that changes nothing."""
    file = sqlite_file()
    try:
        with connection.cursor() as cursor:
            if file:
                cursor.execute("PRAGMA shrink_memory")  # Else it would check its own copy.
                if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    return Trouble.CORRUPT
                cursor.execute("PRAGMA user_version = 0")
            cursor.execute("UPDATE django_migrations SET app = app WHERE id = 1")
    except Error as error:
        return trouble_behind(error) or Trouble.OUT_OF_REACH
    # A connection that is already open can still write to a file that new ones cannot.
    return Trouble.READ_ONLY if file and not os.access(file, os.W_OK) else None


def prepare() -> None:
    """Make or migrate the database, or say in one line what is wrong with it."""
    make_data_folder()
    try:
        call_command("migrate", verbosity=0, skip_checks=True)
    except Error as error:
        raise complaint(error) from None
    if trouble := examine():
        raise complaint(trouble)


def make_data_folder() -> None:
    if os.environ.get("DATABASE_URL"):
        return
    try:
        settings.DATA_DIR.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise CommandError(
            f"Cannot write to the data folder {settings.DATA_DIR}: {error.strerror}. "
            "Set RULEBOOK_DATA_DIR to a folder that can be written."
        ) from None


def complaint(cause: Trouble | Error) -> CommandError:
    trouble = cause if isinstance(cause, Trouble) else trouble_behind(cause)
    reason = " ".join(str(cause).split())
    if trouble in _ADVICE:
        reason = f"{trouble.replace('the database', 'it')}. {_ADVICE[trouble]}"
    return CommandError(f"Cannot use the database {connection.settings_dict['NAME']}: {reason}")


def read_damaged_text(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """One row's broken bytes would otherwise fail every query that meets the row."""
    if connection.vendor == "sqlite":
        connection.connection.text_factory = lambda raw: raw.decode(errors="replace")
