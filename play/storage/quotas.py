"""How much may be stored: by one browser, from one network address, and on the whole site."""

from django.db.models import Sum
from django.utils import timezone
from django.utils.crypto import salted_hmac

from play.models import SavedGame

MOST_GAMES = 500  # For one browser.
MOST_UPLOADS = 100
MOST_BYTES_A_DAY = 50_000_000  # For one address, which a whole school may share.
MOST_ON_SITE = 200_000


class NoRoom(Exception):
    """A limit on storage is reached. The message is for the visitor."""


def counted_today(source: str) -> str:
    """What a daily limit counts by. It begins with its day, so that clearing can tell its age."""
    today = timezone.now().date()
    return f"{today} {salted_hmac(f'address {today}', source, algorithm='sha256').hexdigest()[:32]}"


def make_room(new: SavedGame) -> None:
    own = SavedGame.objects.filter(owner=new.owner, uploaded=new.uploaded)
    most, what = MOST_GAMES, "saved games"
    if new.uploaded:
        most, what = MOST_UPLOADS, "uploaded records"
    if own.count() >= most:
        raise NoRoom(f"This browser has {most} {what}, which is the limit. Delete one under Play.")
    make_room_today(new.address, new.size)
    if SavedGame.objects.count() >= MOST_ON_SITE:
        raise NoRoom("This site has no room for more games. Its keeper can clear out old ones.")


def make_room_today(address: str, size: int) -> None:
    """A cookie is easily thrown away, so there is a limit that does not depend on one."""
    if not address:  # A shared game that has gone on past midnight.
        return
    today = SavedGame.objects.filter(address=address).aggregate(size=Sum("size", default=0))
    if today["size"] + size > MOST_BYTES_A_DAY:
        raise NoRoom("Too many games have been saved from your network today. Try tomorrow.")
