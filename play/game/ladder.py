"""A browser's best: which opponents it has beaten, and its quickest call."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Min
from django.http import HttpRequest, HttpResponse

from play.bots.levels import EVEN, GENTLE, LADDER, Level
from play.models import SavedGame
from play.sitting.options import Options
from play.sitting.sitting import Sitting
from play.web.memory import recall, remember
from rulebook.views.common import whole_number

# Releases up to 1.2 gave a star at each pace. Whoever won both keeps two.
SECOND_STAR = {"gentle": "tricky", "steady": "dreamy", "sharp": "careful"}


class Ladder(NamedTuple):
    game: str
    beaten: frozenset[str]  # The names of levels.
    rungs: tuple[Level, ...] = LADDER

    @property
    def next(self) -> Level | None:
        """The lowest that is above all those beaten; or else any that was skipped."""
        top = max((n for n, level in enumerate(LADDER, 1) if level.name in self.beaten), default=0)
        return next((each for each in LADDER[top:] + LADDER if each.name not in self.beaten), None)

    def after(self, sitting: Sitting, options: Options) -> "Ladder":
        if climbs(options) and options.people[0] in sitting.table.winners:
            return self._replace(beaten=self.beaten | {options.level})
        return self


def climbs(options: Options) -> bool:
    """Whether a win would earn a star: alone, from the deal, and above the first rung unhinted."""
    helped = options.hints and options.level != GENTLE.name
    return options.solo_deal and options.level != EVEN and not helped


def ladder_of(request: HttpRequest, game: str) -> Ladder:
    kept = Counter(each.split("-")[-1] for each in {*recall(request, f"ladder-{game}").split(".")})
    names = {*kept, *(second for name, second in SECOND_STAR.items() if kept[name] > 1)}
    return Ladder(game, frozenset(level.name for level in LADDER if level.name in names))


def keep(request: HttpRequest, response: HttpResponse, ladder: Ladder) -> None:
    remember(request, response, f"ladder-{ladder.game}", ".".join(sorted(ladder.beaten)))


def quickest_call(request: HttpRequest, owner: str = "") -> int | None:
    """Each of an owner's games holds its own; and a cookie the best, to outlive them."""
    stored = owner and SavedGame.objects.filter(owner=owner).aggregate(ms=Min("quickest"))["ms"]
    kept = whole_number(recall(request, "quickest"))
    return min(filter(None, (kept, stored or None)), default=None)


def keep_call(request: HttpRequest, response: HttpResponse, ms: int | None) -> None:
    kept = quickest_call(request)
    if ms and not (kept and kept <= ms):
        remember(request, response, "quickest", str(ms))
