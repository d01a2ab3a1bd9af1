"""Joining a class under a nickname, leaving it, and getting a place back."""

from collections.abc import Collection
from random import Random

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from play.models import Answer, Pupil, SavedGame, SchoolClass
from play.school.lesson import PRACTICE
from rulebook.engine import GAMES

_WORDS = """Amber Bold Brave Breezy Bright Calm Cheery Clever Cosmic Cosy Curious Daring Dashing
Eager Gentle Golden Grand Happy Jolly Keen Kind Lively Lucky Merry Mighty Nimble Noble Plucky Silver
Sunny"""
NICKNAMES = [f"{word} {card.title()}" for word in _WORDS.split() for card in GAMES["snap"].kinds]
MOST_PUPILS = len(NICKNAMES)
CLAIM = "claim"  # Among a newcomer's answers: the nickname that they say was theirs.
BARRED = {
    "closed": "This class’s door is closed. Ask your teacher to open it.",
    "full": f"This class is full: it has {MOST_PUPILS} pupils. Ask your teacher to make room.",
}


def leave(owner: str, but: SchoolClass | None = None) -> None:
    places = Pupil.objects.filter(owner=owner, left=False).exclude(room=but)
    rooms = list(places.values_list("room", flat=True))
    places.update(left=True)
    SchoolClass.objects.filter(pk__in=rooms).update(changes=F("changes") + 1)


def is_full(room: SchoolClass) -> bool:
    return room.pupils.filter(removed=False).count() >= MOST_PUPILS


def door_for(room: SchoolClass, owner: str) -> str:
    """Open, or a key of BARRED. Whoever only left still has their place."""
    if room.pupils.filter(owner=owner, removed=False).exists():
        return "open"
    return "closed" if room.door_closed else "full" if is_full(room) else "open"


def join(room: SchoolClass, owner: str) -> bool:
    """Unless barred. A browser is in one class at a time, and is always the same pupil there."""
    with transaction.atomic():
        room.change()  # It locks the class, so pupils take their nicknames one at a time.
        if door_for(room, owner) in BARRED:
            return False
        if not room.pupils.filter(owner=owner).update(left=False, removed=False):
            taken = {*room.pupils.values_list("nickname", flat=True)}
            room.pupils.create(owner=owner, nickname=new_nickname(taken, Random()))
    leave(owner, but=room)  # Afterwards, so that two classes are never locked at once.
    return True


def new_nickname(taken: Collection[str], dice: Random) -> str:
    """With a first word of its own, while there is one left."""
    if not (free := [name for name in NICKNAMES if name not in taken]):  # The removed keep theirs.
        return min({f"New {name}" for name in taken} - {*taken}, key=len)
    words = {name.split()[0] for name in taken}
    return dice.choice([name for name in free if name.split()[0] not in words] or free)


def earlier_than(pupil: Pupil) -> QuerySet[Pupil]:
    return pupil.room.pupils.filter(pk__lt=pupil.pk).order_by("nickname")


@transaction.atomic
def claim(pupil: Pupil, nickname: str) -> None:
    """Each is a new row, so the teacher's yes is to the one that they saw."""
    pupil.room.change()
    pupil.answers.filter(question=CLAIM).delete()
    if earlier_than(pupil).filter(nickname=nickname).exists():
        pupil.answers.create(question=CLAIM, value=nickname)


def claims_in(room: SchoolClass) -> QuerySet[Answer]:
    asking = Answer.objects.filter(pupil__room=room, pupil__removed=False, pupil__left=False)
    return asking.filter(question=CLAIM).select_related("pupil").order_by("pk")


@transaction.atomic
def settle(room: SchoolClass, pk: int, granted: bool) -> None:
    room.change()
    for asked in claims_in(room).filter(pk=pk):
        asked.delete()
        if granted and (earlier := room.pupils.filter(nickname=asked.value).first()):
            _hand_over(earlier, asked.pupil)


def _hand_over(earlier: Pupil, newcomer: Pupil) -> None:
    """The earlier answers stand, and so does the earlier go at the deal. The rest are added."""
    earlier.answers.filter(question=CLAIM).delete()
    standing = {*earlier.given()}
    if standing & {"began", "deal"}:
        standing |= {"deal", "late"}
        SavedGame.objects.filter(pupil=earlier).update(owner=newcomer.owner, renewed=timezone.now())
    else:
        SavedGame.objects.filter(pupil=newcomer).update(pupil=earlier)
    standing |= {*map(PRACTICE.format, standing)}
    newcomer.answers.exclude(question__in=standing).update(pupil=earlier)
    newcomer.delete()
    Pupil.objects.filter(pk=earlier.pk).update(owner=newcomer.owner, left=False, removed=False)
