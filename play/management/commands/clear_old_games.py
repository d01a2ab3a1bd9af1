from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseError
from django.utils import timezone

from play.models import SavedGame
from play.school.register import clear_old
from rulebook.content.narration import counted
from rulebook.site.database import complaint

BATCH = 200  # Short transactions, so that play goes on meanwhile.


class Command(BaseCommand):
    help = "Delete expired uploads and classes, and games that nobody has played for a long time."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=365, metavar="N")
        parser.add_argument("--dry-run", action="store_true", help="count, and delete nothing")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        if not 0 <= days <= 36500:
            raise CommandError("--days must be from 0 to 36500.")
        cutoff = timezone.now() - timedelta(days=days)
        old = SavedGame.objects.expired() | SavedGame.objects.filter(updated__lt=cutoff)
        try:
            keys = list(old.values_list("pk", flat=True))
            for at in range(0, 0 if dry_run else len(keys), BATCH):
                old.filter(pk__in=keys[at : at + BATCH]).only("pk").delete()
            classes = clear_old(dry_run)
        except DatabaseError as error:
            raise complaint(error) from None
        did = "Would delete" if dry_run else "Deleted"
        self.stdout.write(f"{did} {counted(len(keys), 'game')}.")
        if classes:
            self.stdout.write(f"{did} {classes} {'class' if classes == 1 else 'classes'}.")
