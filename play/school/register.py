"""Opening a class, joining it, and keeping its answers; and the limits on each."""

from datetime import timedelta
from random import Random
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from play.models import Answer, Pupil, SchoolClass, WrongCodes
from play.models.classes import CLASS_LIFE
from play.school.names import NICKNAMES, new_nickname
from play.storage.quotas import NoRoom
from play.storage.saving import Visitor
from play.web.codes import new_code

MOST_CLASSES = 100  # For one browser.
MOST_CLASSES_A_DAY = 500  # For one address, which a whole school may share.
MOST_CLASSES_ON_SITE = 20_000
MOST_PUPILS = len(NICKNAMES)
Answers = dict[str, Any]  # By question. Each activity says what it stores.


class Work(NamedTuple):
    """All that one pupil has done."""

    pupil: int
    nickname: str
    answers: Answers


def open_class(teacher: Visitor, once: str) -> SchoolClass:
    """`once` is the same for two sendings of one form, which then open one class."""
    dice = Random(f"{teacher.owner} {once}" if once else None)
    while True:
        with transaction.atomic():
            room, made = SchoolClass.objects.get_or_create(
                code=new_code(dice), defaults={"owner": teacher.owner, "address": teacher.address}
            )
            if made:
                _check_limits(teacher)
        if room.owner == teacher.owner:
            return room


def _check_limits(teacher: Visitor) -> None:
    if SchoolClass.objects.filter(owner=teacher.owner).count() > MOST_CLASSES:
        raise NoRoom(f"This browser has {MOST_CLASSES} classes, which is the limit. Delete one.")
    if SchoolClass.objects.filter(address=teacher.address).count() > MOST_CLASSES_A_DAY:
        raise NoRoom("Too many classes have been opened from your network today. Try tomorrow.")
    if SchoolClass.objects.count() > MOST_CLASSES_ON_SITE:
        raise NoRoom("This site has no room for more classes. Its keeper can clear out old ones.")


def last_joined(owner: str) -> SchoolClass | None:
    return SchoolClass.objects.filter(pupils__owner=owner).order_by("-opened").first()


def find_pupil(code: str, owner: str) -> Pupil | None:
    return Pupil.objects.select_related("room").filter(room__code=code, owner=owner).first()


@transaction.atomic
def join(room: SchoolClass, owner: str) -> None:
    room.change()  # It locks the class, so pupils take their nicknames one at a time.
    taken = dict(room.pupils.values_list("owner", "nickname"))
    if owner in taken:
        return
    if room.door_closed:
        raise NoRoom("This class’s door is closed. Ask your teacher to open it.")
    if len(taken) >= MOST_PUPILS:
        raise NoRoom(f"This class is full: it has {MOST_PUPILS} pupils.")
    room.pupils.create(owner=owner, nickname=new_nickname({*taken.values()}, Random()))


@transaction.atomic
def remove(room: SchoolClass, pupil: int) -> None:
    room.change()
    room.pupils.filter(pk=pupil).delete()


@transaction.atomic
def keep_answer(pupil: Pupil, question: str, value: object, final: bool = True) -> None:
    """The first final answer stands. Any other is replaced by the next."""
    pupil.room.change()
    if not Pupil.objects.filter(pk=pupil.pk).exists():  # The teacher was quicker.
        return
    keep = Answer.objects.get_or_create if final else Answer.objects.update_or_create
    keep(pupil=pupil, question=question, defaults={"value": value})


def answers_of(pupil: Pupil) -> Answers:
    return dict(pupil.answers.values_list("question", "value"))


def work_of(room: SchoolClass) -> list[Work]:
    """In the order of joining."""
    pupils = room.pupils.order_by("pk").values_list("pk", "nickname")
    work = {pk: Work(pk, nickname, {}) for pk, nickname in pupils}
    answers = Answer.objects.filter(pupil__in=list(work))
    for pk, question, value in answers.values_list("pupil", "question", "value"):
        work[pk].answers[question] = value
    return list(work.values())


def clear_old(dry_run: bool) -> int:
    """Returns the number of classes."""
    old = SchoolClass.objects.filter(opened__lt=timezone.now() - CLASS_LIFE)
    rooms = list(old)
    if not dry_run:
        for room in rooms:  # Short transactions, so that play goes on meanwhile.
            room.delete()
        WrongCodes.objects.filter(hour__lt=timezone.now() - timedelta(hours=1)).delete()
    return len(rooms)
