"""The shapes of the content files, and reading them so that every mistake names its file."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from math import sqrt
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
)

from rulebook.engine.game import Game
from rulebook.engine.reader import explain, record_from
from rulebook.engine.record import FORMAT, Record
from rulebook.engine.steps import steps_of
from rulebook.text.toml_text import decode, parse

T = TypeVar("T")
NO_WINNER = ", no winner"  # Added to an ending that nobody won.
Z_95 = 1.96


class ContentError(Exception):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path}: {problem}")
        self.path, self.problem = path, problem


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise ContentError(path, explain(error)) from None
    except OSError as error:
        raise ContentError(path, f"cannot be read: {error.strerror}.") from None
    except ValueError as error:
        raise ContentError(path, str(error)) from None


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Origin(NamedTuple):
    """Where a shape is read. Its validators are given this as their context."""

    path: Path
    game: Game
    render: Callable[[str], str]
    rulings: Mapping[str, Any]  # Those of its game.
    sources: Mapping[str, "Source"]


class Placed(Shape):
    """A shape that remembers where it was read."""

    _origin: Origin

    def model_post_init(self, origin: Origin, /) -> None:
        self._origin = origin
        self.check()

    def check(self) -> None:
        """Raise ValueError for whatever is wrong between its fields."""

    @cached_property
    def path(self) -> Path:
        return self._origin.path

    def _record(self, position: Mapping[str, Any]) -> Record:
        return record_from({"format": FORMAT, "game": self._origin.game.slug, **position})


def _known_rule(rule: str, info: ValidationInfo) -> str:
    if rule not in cast(Origin, info.context).game.rules:
        raise ValueError(f"unknown rule id {rule}")
    return rule


RuleId = Annotated[str, AfterValidator(_known_rule)]
# Markdown in the file, and safe HTML once it is read.
Html = Annotated[str, AfterValidator(lambda text, info: info.context.render(text))]


def checked_slug(name: str) -> str:
    """It will stand in an address."""
    if not re.fullmatch(r"[a-z0-9-]+", name):
        raise ValueError("name it with small letters, digits and hyphens.")
    return name


def read_text(path: Path) -> str:
    with blaming(path):
        return decode(path.read_bytes())


def read_shape(path: Path, shape: type[T], origin: Origin | None = None) -> T:
    with blaming(path):
        return TypeAdapter(shape).validate_python(parse(read_text(path)), context=origin)


OneOrMore = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class Cut(Shape):
    id: Annotated[str, AfterValidator(checked_slug)]
    opens: str = Field(min_length=1)
    title: str = ""
    page: int = 0  # The printed page that we take to begin here.
    set_as: Literal["text", "title", "imprint", "notice", "heading", "stamp", "over"] = "text"
    resumes: bool = False  # It is the second part of a sentence that broke off elsewhere.
    rule: OneOrMore = []  # In an added sheet: the rules or clauses of ours that it stands beside.


class Picture(Shape):
    text: Html
    demo: str
    step: int


class TableSizes(Shape):
    players: int
    most_players: int
    cards: int
    packs: list[int]
    printed: int
    larger: list[int] = []  # Sizes that only some of its packs reach.


class GameFile(Shape):
    name: str
    dated: str
    tagline: str
    sheet: str
    numbers: str
    order: Html
    pack: str
    fan: list[str]
    lesson: list[str]
    oddity: str = ""  # Why the sheet is worth a look,
    odd_rule: RuleId = ""  # and the rule in which to see it.
    ordinary_pack: str = ""  # For the printed rules: how to play with ordinary cards.
    setting_up: Html = ""  # The one-minute guide's words for real cards: the pack,
    finishing: Html = ""  # and what to do if…
    faces: dict[str, str] = {}  # What to call each of the engine's packs.
    alike: dict[str, str] = {}  # What counts as a match, in a pack where that is not plain.
    points: dict[str, str] = {}  # What to call each point on which books are compared.
    questions: dict[str, str] = {}  # What "How yours differs" asks, and the words under each table.
    clauses: dict[RuleId, list[str]] = {}  # Their opening words. A rule left out is one clause.
    table: TableSizes
    minute: list[Picture]
    cuts: list[Cut]


class Correction(Shape):
    passage: str
    reads: str
    means: str
    why: str


class Work(Shape):
    """What is not known is left out."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str = ""
    author: str = ""
    publisher: str = ""
    place: str = ""
    year: int | str = ""
    series: str = ""
    number: str = ""
    note: str = ""


class Citation(Work):
    title: str
    corrections: list[Correction] = []


class SheetFile(Work):
    """What the keeper of a copy says of a sheet that they have added."""

    model_config = ConfigDict(str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=200)
    transcribed_by: str = ""
    notes_by: str = ""
    beside: str = ""  # One of our games,
    way: str = ""  # and which of its books this is.
    clauses: dict[str, OneOrMore] = {}
    cuts: list[Cut] = []

    @property
    def dated(self) -> str:
        return ", ".join(str(fact) for fact in (self.place, self.year) if fact)

    @property
    def sheet(self) -> str:
        issued = ": ".join(filter(None, (self.place, self.publisher)))
        issued = ", ".join(str(fact) for fact in (issued, self.year) if fact)
        work = ", ".join(filter(None, (self.author, self.title or self.name)))
        return f"{work} ({issued})" if issued else work


class Verb(Shape):
    label: str
    means: str = ""  # The caption, where the engine gives no advice.
    key: str
    shout: str = ""  # What its bubble says, if not the label.


class Wording(Shape):
    sentences: dict[str, str]
    briefs: dict[str, str] = {}  # For the one line under a game. An event with none is left out.
    endings: dict[str, str] = {}
    verbs: dict[str, Verb] = {}


class SideEntry(Shape):
    label: str
    case: Html
    moves: list[str] = []  # If the position's own would make no sense this way.


class Trial(Shape):
    """The table at which a reading's effect is measured."""

    players: int
    cards: int
    level: str = "steady"
    to_end: bool = False
    games: int = 2000


class Sample(Shape):
    """Many games under one way of playing."""

    games: int
    turns: tuple[int, int, int, int, int]  # The 10th, 25th, 50th, 75th and 90th percentiles.
    median_range: tuple[int, int]  # 95% confidence.
    endings: dict[str, int]
    first_games: list[tuple[int, int, str]]  # Moves, turns and ending, for a test to play again.

    @property
    def median(self) -> int:
        return self.turns[2]

    def share(self, ending: str) -> float:
        return self.endings.get(ending, 0) / self.games

    def share_range(self, ending: str) -> tuple[float, float]:
        """Wilson's 95% interval, which holds up near 0 and 1."""
        p, k = self.share(ending), Z_95**2 / self.games
        spread = sqrt(k * p * (1 - p) + k * k / 4)
        return max(0, (p + k / 2 - spread) / (1 + k)), min(1, (p + k / 2 + spread) / (1 + k))


class Point(Shape):
    """What one book says on one point."""

    says: str
    value: str = ""  # How that is played, if the point is a reading, a house rule or `faces`.
    ours: bool = False  # The book leaves room for doubt, so the value is our ruling.
    agrees: bool = False  # With the sheet. Only for a point that has no value to tell by.


class Quarrel(Placed):
    """One that the workbench opens on, titled in a family's words."""

    title: str
    position: dict[str, Any]

    @cached_property
    def record(self) -> Record:
        return self._record(self.position | {"title": self.title})

    def check(self) -> None:
        if not (moves := self.record.moves):
            raise ValueError("position.moves: end with the move that the quarrel is about.")
        if (played := len(list(steps_of(self.record))) - 1) < len(moves):
            raise ValueError(f"position.moves: move {played} is refused, and only the last may be.")


_SEEN = {
    "transcribed": "Transcribed in this edition",
    "whole": "The passage was read whole",
    "part": "Seen only in part",
    "second-hand": "Seen only at second hand",
}


class Source(Shape):
    id: str
    text: str
    url: str = ""
    seen: Literal["transcribed", "whole", "part", "second-hand"]
    title: str = ""  # The words of the text that link to the url.
    subject: str = "Other sources"

    @property
    def linked(self) -> str:
        if (title := self.title or self.text) not in self.text:
            raise ValueError(f"{self.id}: the title is not in the text, word for word.")
        return self.text.replace(title, f"[{title}](<{self.url}>)", 1) if self.url else self.text

    @property
    def how_seen(self) -> str:
        return _SEEN[self.seen]

    @property
    def partly_seen(self) -> bool:
        return self.seen in ("part", "second-hand")


class Bibliography(Shape):
    sources: list[Source]


def _source_called(key: Any, info: ValidationInfo) -> Source:
    if source := cast(Origin, info.context).sources.get(str(key)):
        return source
    raise ValueError(f"the source {key} is not in bibliography.toml")


CitedSource = Annotated[Source, BeforeValidator(_source_called)]
