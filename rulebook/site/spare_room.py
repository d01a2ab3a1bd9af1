"""Even to open or delete, SQLite must write. So a file holds some of the disk back for that."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from django.db import Error, connection

from rulebook.site.database import LEAST_ROOM, Trouble, sqlite_file, trouble_behind

NAME, SIZE = "spare-room", 8 * 2**20  # Twice what SQLite lets its log grow to.
T = TypeVar("T")


def hold_spare_room() -> None:
    """As much of it as there is."""
    if file := sqlite_file():
        with suppress(OSError), file.with_name(NAME).open("ab") as spare:
            while spare.tell() < SIZE:
                spare.write(os.urandom(LEAST_ROOM))  # Some disks would store zeros in no room.


def even_if_full(work: Callable[[], T]) -> T:
    """For work that stores nothing new, and can be tried twice."""
    try:
        return work()
    except Error as error:
        if not (file := sqlite_file()) or trouble_behind(error) is not Trouble.FULL:
            raise
    try:
        with suppress(OSError):
            file.with_name(NAME).unlink()
        return work()
    finally:
        empty_log()
        hold_spare_room()


def empty_log() -> None:
    """Only then does the disk get back the room of what was deleted."""
    with suppress(Error), connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
