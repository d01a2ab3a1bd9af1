"""Short codes that let people in: making one, reading a typed one, and the limit on guessing."""

import re
import unicodedata
from contextlib import suppress
from random import Random
from typing import TypeVar

from django.db import DatabaseError
from django.db.models import Count, Model, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from play.models import WrongCodes
from play.storage.quotas import NoRoom
from play.storage.saving import Visitor

# No two look alike from across a room, and with no vowels they spell no word.
CODE_LETTERS, CODE_LENGTH = "CDFHJKMPRTWX3479", 6
# Different wrong codes in an hour of the clock. A cookie is easily thrown away, hence the second.
MOST_FROM_A_BROWSER = 30
MOST_FROM_AN_ADDRESS = 1000
M = TypeVar("M", bound=Model)


def new_code(dice: Random) -> str:
    return "".join(dice.choices(CODE_LETTERS, k=CODE_LENGTH))


def code_in(typed: str) -> str:
    """From a code however it is typed, or from a whole address that holds one."""
    text = unicodedata.normalize("NFKC", typed[:300]).upper()
    parts = ["".join(filter(str.isalnum, part)) for part in re.split("[/?=&#]", text)]
    codes = [part for part in parts if len(part) == CODE_LENGTH and {*part} <= {*CODE_LETTERS}]
    return codes[-1] if codes else "".join(parts)[:40]


def find_by_code(among: QuerySet[M], code: str, visitor: Visitor) -> M | None:
    """The one with that `code`, for a visitor who may be guessing. Past a limit, raises NoRoom."""
    hour = timezone.now().replace(minute=0, second=0, microsecond=0)
    tried = WrongCodes.objects.filter(address=visitor.address, hour=hour).aggregate(
        address=Count("pk"), browser=Count("pk", filter=Q(owner=visitor.owner))
    )
    if tried["browser"] >= MOST_FROM_A_BROWSER:
        raise NoRoom("Too many wrong codes have come from this browser. Try again in an hour.")
    if tried["address"] >= MOST_FROM_AN_ADDRESS:
        raise NoRoom("Too many wrong codes have come from your network. Try again in an hour.")
    found = among.filter(code=code).first()
    if not found:
        guess = salted_hmac(among.model.__name__, code, algorithm="sha256").hexdigest()
        wrong = WrongCodes(address=visitor.address, owner=visitor.owner, hour=hour, guess=guess)
        with suppress(DatabaseError):  # On a full disk the code is still just wrong.
            WrongCodes.objects.bulk_create([wrong], ignore_conflicts=True)
    return found
