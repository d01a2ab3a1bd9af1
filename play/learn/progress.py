"""How far a learner has come. The address holds it all."""

from typing import NamedTuple
from urllib.parse import urlencode

from rulebook.content.edition import Edition
from rulebook.content.stages import Stage

MOST_STARS = 3
END = "end"


class Mark(NamedTuple):
    """A stage, and the stars that it has earned."""

    number: int
    stage: Stage
    stars: int
    url: str

    @property
    def lit(self) -> list[bool]:
        return [star < self.stars for star in range(MOST_STARS)]


class Progress(NamedTuple):
    stars: tuple[int, ...]  # For each stage. 0 until it is won.

    @classmethod
    def read(cls, digits: str, stages: int) -> "Progress":
        known = {str(stars): stars for stars in range(MOST_STARS + 1)}
        return cls(tuple(known.get(digit, 0) for digit in digits[:stages].ljust(stages)))

    @property
    def digits(self) -> str:
        return "".join(map(str, self.stars))

    def winning(self, number: int, stars: int) -> "Progress":
        """A stage keeps the most that it has earned."""
        best = max(stars, self.stars[number - 1])
        return Progress((*self.stars[: number - 1], best, *self.stars[number:]))

    def to_play(self, after: int = 0) -> int | None:
        """The next stage that has not been won."""
        return next((n for n, stars in enumerate(self.stars, 1) if n > after and not stars), None)

    def url(self, stage: int | str) -> str:
        return "?" + urlencode({"stage": stage, "stars": self.digits})

    def marks(self, edition: Edition) -> list[Mark]:
        pairs = enumerate(zip(edition.stages, self.stars, strict=True), 1)
        return [Mark(n, stage, stars, self.url(n)) for n, (stage, stars) in pairs]


class Report(NamedTuple):
    """The end of a lesson."""

    learnt: list[Mark]
    shaky: list[Mark]
    unwon: list[Mark]
    stars: int
    most: int


def report_on(edition: Edition, progress: Progress) -> Report:
    marks = progress.marks(edition)
    return Report(
        learnt=[mark for mark in marks if mark.stars == MOST_STARS],
        shaky=[mark for mark in marks if 0 < mark.stars < MOST_STARS],
        unwon=[mark for mark in marks if not mark.stars],
        stars=sum(progress.stars),
        most=MOST_STARS * len(marks),
    )
