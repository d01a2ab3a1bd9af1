"""Deleting what no browser can reach any more, what one asks us to forget, and old addresses."""

import logging
from datetime import timedelta
from threading import Lock, Thread
from time import sleep, time
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import CharField, F, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from play.models import (
    Answer,
    Guest,
    Keyholder,
    Pupil,
    SavedGame,
    SchoolClass,
    SharedTable,
    WrongCodes,
)
from rulebook.management.backups import drop_old_copies

COOKIE_LIFE = timedelta(days=365)  # Since it was last renewed.
BATCH = 20  # Rows to a transaction, so that a press never waits long for the lock.
PAUSE = 0.2  # Seconds between them, when nobody is waiting for the end.
HOUR = 60 * 60

log = logging.getLogger(__name__)
_started = Lock()


def past_their_time(idle: timedelta | None = None) -> dict[tuple[str, str], QuerySet[Any]]:
    """Each kind, by what one and many are called. A host may also clear what has been `idle`."""
    now = timezone.now()
    run_out = now - COOKIE_LIFE - timedelta(days=1)  # A browser's clock may be slow.
    games = Q(renewed__lt=run_out)
    # A private link needs no cookie, so results can always be reached.
    classes = Q(renewed__lt=run_out, used__lt=run_out) & ~Q(
        pk__in=Answer.objects.values("pupil__room")
    )
    if idle is not None:
        in_a_lesson = Q(closed="", pupil__room__used__gte=now - timedelta(days=1))
        games |= Q(updated__lt=now - idle) & ~in_a_lesson
        classes |= Q(used__lt=now - max(idle, SchoolClass.LIFE))
    on_a_table = SharedTable.objects.exclude(saved=None).values("saved")
    return {
        ("game", "games"): SavedGame.objects.filter(games).exclude(pk__in=on_a_table),
        ("class", "classes"): SchoolClass.objects.filter(classes),
        ("table", "tables"): SharedTable.objects.filter(used__lt=now - SharedTable.LIFE),
        ("wrong code", "wrong codes"): WrongCodes.objects.filter(hour__lt=now - timedelta(hours=1)),
    }


def forget(owner: str) -> None:
    """Its games go. A class's results are not this browser's alone, so they stay."""
    with transaction.atomic():
        SchoolClass.objects.filter(owner=owner).update(opener_forgotten=True)
        Keyholder.objects.filter(owner=owner).delete()
        SchoolClass.objects.filter(pupils__owner=owner).update(changes=F("changes") + 1)
        Pupil.objects.filter(owner=owner).update(left=True, owner=Cast("pk", CharField()))
        # In a game that is going on, a bot turns the cards that are left.
        SharedTable.objects.filter(guests__owner=owner).update(version=F("version") + 1, due=0)
        Guest.objects.filter(owner=owner).delete()
    delete(SavedGame.objects.filter(owner=owner))


def forget_addresses() -> None:
    """Those of any day but this. Wrong codes have them too, and are deleted within the hour."""
    today = str(timezone.now().date())
    for model in (SavedGame, SchoolClass, SharedTable):
        model.objects.filter(address__gt="").exclude(address__startswith=today).update(address="")


def delete(rows: QuerySet[Any], pause: float = 0) -> int:
    """Works beside another process that is deleting the same rows."""
    keys, deleted = list(rows.values_list("pk", flat=True)), 0
    for at in range(0, len(keys), BATCH):
        # Asked again, so that a row which has been used meanwhile stays.
        deleted += _delete_batch(rows.filter(pk__in=keys[at : at + BATCH]))
        sleep(pause)
    return deleted


@transaction.atomic
def _delete_batch(rows: QuerySet[Any]) -> int:
    if rows.model is SavedGame:  # A board says that a pupil's game was deleted.
        SchoolClass.objects.filter(pupils__game__in=rows).update(changes=F("changes") + 1)
    return rows.only("pk").delete()[1].get(rows.model._meta.label, 0)


def start_clearing(**signal: Any) -> None:
    """Called as each request ends. The first starts a thread, so no request waits for the work."""
    if settings.RULEBOOK_CLEARS and _started.acquire(blocking=False):
        Thread(target=_clear_hourly, name="clearing", daemon=True).start()


def _clear_hourly() -> None:
    """Just after each hour of the clock, so that a day's addresses go as it ends."""
    while True:
        try:
            drop_old_copies()
            forget_addresses()
            for rows in past_their_time().values():
                delete(rows, PAUSE)
        except DatabaseError as error:
            log.warning("Could not clear out what is old, and will try again next hour (%s)", error)
        except Exception:
            log.exception("Could not clear out what is old, and will try again next hour")
        connection.close()
        sleep(HOUR + 1 - time() % HOUR)
