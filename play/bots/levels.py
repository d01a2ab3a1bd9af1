"""The opponents. docs/bots.md has the figures that these settings were tuned to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import log
from random import Random
from typing import NamedTuple, Self

EVEN = "even"
SEARCH_MS = 12  # What each seat beyond two adds to a bot's delay: one more card to look at.


class Seating(NamedTuple):
    """An opponent's own table in one game, where it is not the game's usual one."""

    more_bots: int = 0
    faces: str = ""
    habit: str = ""  # How their habit shows at that table.


@dataclass(frozen=True)
class Level:
    """Every bot at a table plays like the opponent who heads it."""

    name: str
    who: str
    habit: str
    usual_ms: int  # The median of a log-normal delay.
    beat_ms: int  # At the live pace, how long a card stays if nobody speaks.
    spread: float = 0.3
    patient: bool = False  # A person's right call always comes first.
    notices: float = 0.9  # The chance of making a good call that is there to make.
    lag: float = 1  # How many times as long they take over any call but the game's chief one.
    errs: float = 0.01  # The chance, on each card, of a false call.
    blurts: float = 0  # What the opponent adds to that, though their friends do not.
    fooled: float = 0.12  # The chance of a false call on a pair of twins.
    turns_early: float = 0.02
    announces: bool = True  # When the odds favour it.
    rash: float = 0  # The chance of announcing whatever the odds.
    remembers: bool = False  # The order in which a pile was taken up.
    tables: Mapping[str, Seating] = field(default_factory=dict, compare=False)

    @property
    def speed(self) -> str:
        timed = "An even match" if self.name == EVEN else f"{self.usual_ms / 1000:g} s"
        return "Patient" if self.patient else timed

    def seating(self, game: str) -> Seating:
        own = self.tables.get(game, Seating())
        return own._replace(habit=own.habit or self.habit)

    def usual_at(self, seats: int) -> int:
        return self.usual_ms + SEARCH_MS * (seats - 2)

    def delay(self, dice: Random, seats: int) -> float:
        return dice.lognormvariate(log(self.usual_at(seats)), self.spread)

    def matching(self, ms: float) -> Self:
        """As they play against someone who usually takes this long. Only the even match cares."""
        if self.name != EVEN:
            return self
        usual = max(1, round(ms))
        return replace(self, usual_ms=usual, beat_ms=max(self.beat_ms, 2 * usual))


LADDER = (
    Level(
        "gentle",
        "Ada",
        "Waits for you, and misses a lot.",
        usual_ms=1000,
        beat_ms=2400,
        patient=True,
        notices=0.65,
        errs=0.02,
        turns_early=0.04,
        announces=False,
    ),
    Level(
        "tricky",
        "Ben",
        "Waits for you, but misses very little.",
        usual_ms=1000,
        beat_ms=2400,
        patient=True,
        notices=0.95,
        turns_early=0.1,
        tables={
            "snap": Seating(1, "twins", "Brings a friend, and twin pictures."),
            "combination": Seating(habit="Often turns too soon. Catch him out!"),
        },
    ),
    Level(
        "hasty",
        "Cora",
        "Shouts when there is nothing to call.",
        usual_ms=1500,
        beat_ms=3000,
        blurts=0.05,
        announces=False,
    ),
    Level(
        "dreamy",
        "Dev",
        "Daydreams, and misses one call in five.",
        usual_ms=1150,
        beat_ms=2400,
        notices=0.8,
        announces=False,
    ),
    Level(
        "steady",
        "Elsa",
        "Watches for one call, and is slow with the other.",
        usual_ms=800,
        beat_ms=1900,
        lag=2,
        turns_early=0.04,  # Else a slow visitor would do better against Finn, who bets rashly.
        announces=False,
        tables={
            "snap": Seating(habit="Is slow to look at the centre."),
            "combination": Seating(habit="Is slow to call Wearbetter."),
        },
    ),
    Level(
        "bold",
        "Finn",
        "Is too bold for his own good.",
        usual_ms=680,
        beat_ms=1600,
        notices=0.95,
        errs=0,
        fooled=0.16,
        turns_early=0.035,
        rash=0.18,
        tables={
            "snap": Seating(faces="twins", habit="Is fooled by twin pictures."),
            "combination": Seating(habit="Loves to announce, even at bad odds."),
        },
    ),
    Level(
        "careful",
        "Gita",
        "Never makes a false call.",
        usual_ms=510,
        beat_ms=1400,
        errs=0,
        fooled=0,
        remembers=True,
        tables={"combination": Seating(habit="Remembers the cards, and never calls falsely.")},
    ),
    Level(
        "sharp",
        "Hugo",
        "Misses almost nothing.",
        usual_ms=450,
        beat_ms=1300,
        notices=0.98,
        errs=0.005,
        remembers=True,
        tables={"combination": Seating(habit="Remembers the cards, and misses almost nothing.")},
    ),
)
LEVELS = {level.name: level for level in LADDER} | {
    EVEN: Level(
        EVEN,
        "Iris",
        "Keeps pace with you.",
        1000,
        1400,
        notices=0.95,
        errs=0,
        turns_early=0,
        announces=False,
    )
}
GENTLE = LADDER[0]


@dataclass(frozen=True)
class Model(Level):
    """A nameless bot for studies. Puzzle sets and stored figures depend on its every draw."""

    tail_ms: float = 100  # The delay is ex-Gaussian: normal (`spread` in ms) plus exponential.
    floor_ms: int = 200

    def delay(self, dice: Random, seats: int) -> float:
        drawn = dice.normalvariate(self.usual_at(seats), self.spread)
        drawn += dice.expovariate(1 / self.tail_ms)
        return max(drawn, self.floor_ms + dice.random())  # Never a tie, which would favour a seat.


STEADY = Model("steady", "", "", 420, 1600, spread=50, notices=0.85, errs=0.025, turns_early=0.03)
_SLOW = replace(STEADY, usual_ms=800, spread=100, tail_ms=200, floor_ms=550, announces=False)
SIMULATED_LEVELS = {
    model.name: model
    for model in (
        replace(_SLOW, name="gentle", notices=0.65, errs=0.02, turns_early=0.04),
        STEADY,
        replace(STEADY, name="sharp", usual_ms=402, notices=0.93, turns_early=0.02),
        replace(STEADY, name="faultless", notices=1, errs=0, fooled=0, turns_early=0),
        replace(STEADY, name="rash", rash=0.25),
    )
}
