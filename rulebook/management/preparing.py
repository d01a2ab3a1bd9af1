"""Making the database ready to serve, or saying in one line what is wrong with it."""

import errno
import logging
import os
import tempfile
from contextlib import suppress

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from rulebook.management.backups import back_up
from rulebook.site.database import Trouble, examine, sqlite_file, trouble_behind
from rulebook.site.spare_room import empty_log, even_if_full, hold_spare_room

log = logging.getLogger(__name__)

_ADVICE = {
    Trouble.CORRUPT: "Put a backup in its place, with `rulebook restore FILE --force`.",
    Trouble.READ_ONLY: "Let this user write to it, and to its folder.",
    Trouble.FULL: "Make some room, and start again.",
    Trouble.BUSY: "Close that program, and start again.",
}


def prepare(keep_copy: bool = True) -> None:
    make_data_folder()
    try:
        even_if_full(connection.ensure_connection)
        _migrate(keep_copy)
    except Error as error:
        raise complaint(error) from None
    trouble = examine(suspected=Trouble.CORRUPT)
    if trouble is Trouble.FULL:
        log.warning("The disk is full. Games can be read and deleted, but no move can be saved.")
    elif trouble:
        raise complaint(trouble)
    elif sqlite_file():
        _let_it_shrink()
        hold_spare_room()


def _migrate(keep_copy: bool) -> None:
    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    if applied - set(executor.loader.disk_migrations):
        raise CommandError(
            "The database was made by a later version of this site. "
            "Upgrade, or go back as docs/hosting.md shows."
        )
    if not (plan := executor.migration_plan(executor.loader.graph.leaf_nodes())):
        return
    if keep_copy and applied and (live := sqlite_file()):
        # Named by the step, so an upgrade that stops half way never overwrites its first copy.
        copy = live.with_name(f"{live.stem}-before-{plan[0][0].name[:4]}{live.suffix}")
        back_up(live, copy)
        log.warning("Upgrading the database. A copy of it as it was is kept in %s", copy)
    call_command("migrate", verbosity=0, skip_checks=True)


def _let_it_shrink() -> None:
    """Else SQLite keeps the room of what is deleted. If this fails, the next start tries again."""
    with suppress(OperationalError), connection.cursor() as cursor:
        if cursor.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            cursor.execute("PRAGMA auto_vacuum = FULL")
            cursor.execute("VACUUM")
    empty_log()


def make_data_folder() -> None:
    if os.environ.get("DATABASE_URL"):
        return
    try:
        settings.DATA_DIR.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT) and settings.DATA_DIR.is_dir():
            return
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
