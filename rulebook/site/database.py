"""Whether the database is sound, and if it is not, why."""

import errno
import os
import shutil
import sqlite3
import tempfile
from enum import StrEnum
from pathlib import Path
from typing import Any

from django.db import Error, InterfaceError, OperationalError, connection
from django.db.backends.base.base import BaseDatabaseWrapper

LEAST_ROOM = 2**16  # Bytes. With less, a disk counts as full.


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
            trial.write(bytes(LEAST_ROOM))
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return Trouble.FULL if full else Trouble.READ_ONLY
    return None


def examine(suspected: Trouble | None = None) -> Trouble | None:
    """A glance, which writes nothing. Only a suspicion is worth a write, or reading everything."""
    file = sqlite_file()
    try:
        with connection.cursor() as cursor:
            if file:
                cursor.execute("PRAGMA shrink_memory")  # Else it would check its own copy.
                check = "PRAGMA quick_check(1)"
                if suspected is Trouble.CORRUPT and cursor.execute(check).fetchone() != ("ok",):
                    return Trouble.CORRUPT
            for table in connection.introspection.django_table_names():
                cursor.execute(f"SELECT * FROM {table} LIMIT 1")
            # With no row to change, it still needs the lock and the right to write.
            row = 1 if suspected else 0
            cursor.execute("UPDATE django_migrations SET app = app WHERE id = %s", [row])
            if file and suspected:
                cursor.execute("PRAGMA user_version = 0")  # SQLite skips writing what is there.
    except Error as error:
        return trouble_behind(error) or Trouble.OUT_OF_REACH
    if file and not os.access(file, os.W_OK):  # An open connection could still write to it.
        return Trouble.READ_ONLY
    return Trouble.FULL if file and shutil.disk_usage(file.parent).free < LEAST_ROOM else None


def read_damaged_text(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """One row's broken bytes would otherwise fail every query that meets the row."""
    if connection.vendor == "sqlite":
        connection.connection.text_factory = lambda raw: raw.decode(errors="replace")
