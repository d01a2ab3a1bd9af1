"""A sheet, and a game's edition, as the pages see them: passages, notes, demos and readings."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import slugify
from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from rulebook.content.files import (
    Citation,
    CitedSource,
    GameFile,
    Html,
    OneOrMore,
    Placed,
    Point,
    RuleId,
    Shape,
    SheetFile,
    SideEntry,
    Source,
    Trial,
    Wording,
    checked_slug,
)
from rulebook.content.narration import Names, names_in, tell
from rulebook.content.scans import Scans
from rulebook.content.sheet import Clause, Piece, sheet_words, unwrapped
from rulebook.content.stages import Stage
from rulebook.engine.game import Game
from rulebook.engine.moves import Event, Events
from rulebook.engine.record import Record, RefusedMove
from rulebook.engine.steps import Step, parting_step, steps_of

KEEPER = "whoever keeps this copy"
NO_NOTE = SafeString()


class NotePart(NamedTuple):
    heading: str
    html: SafeString
    clause: str  # That it explains. Only a rule has any.


class Milestone(Shape):
    """An entry in a time line."""

    when: str = ""  # Left out for something undated.
    title: str
    text: Html
    sheet: bool = False  # It is the sheet that we edit.

    @property
    def id(self) -> str:
        return f"when-{slugify(self.title)}"


class TimeLine(Shape):
    entries: list[Milestone] = []

    @field_validator("entries")
    @classmethod
    def _cited_and_distinct(cls, entries: list[Milestone]) -> list[Milestone]:
        for entry in entries:
            if 'class="cite' not in entry.text:
                raise ValueError(f"{entry.title}: cite a source, as [@id]")
            if sum(other.id == entry.id for other in entries) > 1:
                raise ValueError(f"{entry.title}: two entries have this title")
        return entries


class PackDrawings(NamedTuple):
    """The cards that a pack adds to the usual one, and their drawings."""

    name: str
    cards: frozenset[str]
    svg: SafeString
    borrows: bool  # It uses parts of the usual pack's drawings.


class Listing(NamedTuple):
    """A source, as the bibliography gives it."""

    number: int
    source: Source
    html: SafeString
    linked: SafeString  # With its title as a link.


@dataclass(frozen=True)
class Demo:
    slug: str
    record: Record
    path: Path

    @cached_property
    def url(self) -> str:
        return reverse("demo", args=[self.record.game.slug, self.slug])

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(steps_of(self.record))


class Ruling(Placed):
    """A decision of ours, where the sheet is silent or can be read two ways."""

    id: Annotated[str, AfterValidator(checked_slug)]  # Its key in the file.
    rule: RuleId
    # Whose gap it fills.
    clause: str = Field(default_factory=lambda given: f"{given.get('rule')}a")
    title: str
    says: str
    why: Html
    reading: str = ""
    value: str = ""  # The value of that reading under which it holds.
    printed: bool = True  # In the printed rules, if it is usual.

    def check(self) -> None:
        values = self._origin.game.readings.get(self.reading, ())
        if not self.house and (self.reading or self.value) and self.value not in values:
            raise ValueError(f"the engine has no reading {self.reading} = {self.value}.")

    @cached_property
    def house(self) -> bool:
        """It is another book's rule, and no reading of this sheet."""
        return self.reading in self._origin.game.house_rules

    @cached_property
    def usual(self) -> bool:
        """It holds under our own readings."""
        return not self.house and self.value == self._origin.game.defaults.get(self.reading, "")

    @cached_property
    def url(self) -> str:
        return f"{reverse('rules', args=[self._origin.game.slug])}#{self.id}"

    @cached_property
    def reading_url(self) -> str:
        return self.reading and _switch_url(self._origin.game, self.reading)


def _keyed(tables: dict[str, Any]) -> dict[str, Any]:
    return {key: t | {"id": key} if isinstance(t, dict) else t for key, t in tables.items()}


Rulings = Annotated[dict[str, Ruling], BeforeValidator(_keyed)]


class Sentence(Shape):
    """Some of our words for a rule or a ruling, and the ways of playing of which they are true."""

    when: dict[str, OneOrMore] = {}
    unless: dict[str, OneOrMore] = {}
    says: Html = ""

    @property
    def html(self) -> str:
        return self.says.removeprefix("<p>").removesuffix("</p>")

    def holds(self, played: Mapping[str, str]) -> bool:
        def met(wanted: Mapping[str, Collection[str]]) -> bool:
            return all(played[name] in values for name, values in wanted.items())

        return met(self.when) and not (self.unless and met(self.unless))


def _switch_url(game: Game, name: str) -> str:
    """A reading has a page; a house rule, a place beside the other books."""
    if name in game.house_rules:
        return f"{reverse('ways', args=[game.slug])}#{name}"
    return reverse("reading", args=[game.slug, name])


class Side(NamedTuple):
    """One of the two ways to play a reading."""

    value: str
    label: str
    case: str
    record: Record
    steps: tuple[Step, ...]


class Reading(Placed):
    """A house rule has the same parts, but is never called a reading."""

    question: str
    rule: RuleId
    passage: Annotated[str, AfterValidator(sheet_words)]
    nearer: str = ""  # The value nearer the letter of the sheet, if either is.
    why: Html
    entries: dict[str, SideEntry] = Field(alias="sides")
    trial: Trial
    position: dict[str, Any]

    def check(self) -> None:
        values = self._origin.game.switches[self.name]
        if set(self.entries) != set(values) or self.nearer not in ("", *values):
            raise ValueError(f"the sides are {' and '.join(values)}.")
        _ = self.sides  # A bad position is this file's fault.

    @cached_property
    def name(self) -> str:
        return self.path.stem

    @cached_property
    def house(self) -> bool:
        return self.name in self._origin.game.house_rules

    @cached_property
    def url(self) -> str:
        return _switch_url(self._origin.game, self.name)

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        """The one that we chose comes first."""
        return tuple(map(self._side, self._origin.game.switches[self.name]))

    def _side(self, value: str) -> Side:
        entry = self.entries[value]
        moves = {"moves": entry.moves} if entry.moves else {}
        record = self._record(self.position | moves | {"readings": {self.name: value}})
        return Side(value, entry.label, entry.case, record, tuple(steps_of(record)))

    @cached_property
    def rulings(self) -> list[Ruling]:
        return [ruling for ruling in self._origin.rulings.values() if ruling.reading == self.name]

    @property
    def our_rulings(self) -> list[Ruling]:
        """What we rule, by playing its own sentence our way."""
        return [ruling for ruling in self.rulings if ruling.usual and ruling.rule == self.rule]

    @cached_property
    def parting(self) -> int | None:
        """The step at which the two ways part."""
        return parting_step(self.sides[0].steps, self.sides[1].steps)


class Book(Placed):
    """One account of the game: a column in the table of editions, and usually a way to play."""

    name: str
    when: str
    order: int
    source: CitedSource
    kind: Literal["way", "sheet", "column"] = "way"  # Only a way has a page, and can be played.
    about: Html = ""
    points: dict[str, Point]  # It is silent on any other.

    @cached_property
    def slug(self) -> str:
        return self.path.stem

    @cached_property
    def url(self) -> str:
        return reverse("way", args=[self._origin.game.slug, self.slug])

    @property
    def title(self) -> str:
        return f"{self.name}, {self.when}"

    @property
    def values(self) -> dict[str, str]:
        """Those of its points that a `Ruleset` can choose."""
        return {name: point.value for name, point in self.points.items() if point.value}


@dataclass(frozen=True, eq=False)
class Passage:
    """A rule, or another part of the sheet, such as its imprint."""

    id: str
    url: str
    number: int | None  # Only a rule has one.
    title: str
    pieces: tuple[Piece, ...]  # In reading order.
    words: str
    clauses: tuple[Clause, ...]  # Each rule of ours has some; an added passage, if it is told to.
    plain: SafeString = NO_NOTE
    parts: tuple[NotePart, ...] = ()
    demos: tuple[Demo, ...] = ()
    readings: tuple[Reading, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    # The clauses of ours on which an added passage hangs, each with its rule.
    beside: Mapping[str, "Passage"] = field(default_factory=dict)

    @cached_property
    def html(self) -> SafeString:
        in_prose = self.pieces[0].set_as == "text"
        return sheet_words(unwrapped(self.words) if in_prose else self.words)

    @property
    def place(self) -> str:
        """What a citation calls it."""
        return f"rule {self.number}" if self.number else self.title


@dataclass(frozen=True, eq=False)
class Sheet:
    """All that needs no engine. One that is no more than this was added by a copy's keeper."""

    playable: ClassVar[bool] = False

    slug: str
    about: GameFile | SheetFile
    citation: Citation
    scans: Scans
    folder: Path
    sheet: bytes
    pieces: tuple[Piece, ...]  # In the order of the transcription.
    passages: Mapping[str, Passage]  # In the order of its rules page.
    files: Mapping[str, Path] = field(default_factory=dict, kw_only=True)  # By their usual names.
    transcribed_by: str = field(default="", kw_only=True)
    notes_by: str = field(default=KEEPER, kw_only=True)
    beside: "Edition | None" = field(default=None, kw_only=True)
    way: Book | None = field(default=None, kw_only=True)  # The book of ours that this is.

    @property
    def name(self) -> str:
        return self.about.name

    @cached_property
    def url(self) -> str:
        return reverse("rules", args=[self.slug])

    @cached_property
    def text(self) -> str:
        return "".join(piece.space + piece.words for piece in self.pieces)

    @cached_property
    def rules(self) -> Mapping[str, Passage]:
        return {key: passage for key, passage in self.passages.items() if passage.number}

    @cached_property
    def other_passages(self) -> Mapping[str, Passage]:
        return {key: passage for key, passage in self.passages.items() if not passage.number}

    @cached_property
    def clauses(self) -> Mapping[str, Clause]:
        return {clause.id: clause for each in self.passages.values() for clause in each.clauses}

    @cached_property
    def annotated(self) -> bool:
        return any(passage.plain or passage.parts for passage in self.passages.values())

    @property
    def credit(self) -> str:
        """What a citation adds to the name of this edition."""
        return f", with notes by {self.notes_by}" if self.annotated else ""

    @cached_property
    def numbers(self) -> str:
        """Whose the rule numbers are. Only those that stand in the text are surely the sheet's."""
        own = (re.match(rf"\D{{0,12}}{r.number}(?!\d)", r.words) for r in self.rules.values())
        return "" if all(own) else "The rules are numbered as in this copy."

    @property
    def provenance(self) -> str:
        """What a citation must say of the text."""
        by = f"by {self.transcribed_by}" if self.transcribed_by else f"added by {KEEPER}"
        check = f", {self.scans.check}" if self.scans.checked_by else "."
        return f"From a transcription {by}{check}"


@dataclass(frozen=True, eq=False)
class Edition(Sheet):
    """One of our own sheets, with the engine that runs it."""

    playable: ClassVar[bool] = True

    about: GameFile
    game: Game
    demos: Mapping[str, Demo]  # In the order of their rules.
    showcase: Record | None  # The table on the home page.
    stages: tuple[Stage, ...]
    readings: Mapping[str, Reading]
    house_rules: Mapping[str, Reading]
    ways: Mapping[str, Book]  # The other books that can be played, oldest first.
    rulings: Mapping[str, Ruling]
    as_played: Mapping[str, list[Sentence]]  # By rule or ruling.
    wording: Wording
    drawings: SafeString
    other_drawings: tuple[PackDrawings, ...]
    history: SafeString
    time_line: list[Milestone]
    quarrels: tuple[Record, ...]

    @property
    def provenance(self) -> str:
        return self.scans.provenance

    @property
    def credit(self) -> str:
        return ", with model-written (AI) notes"

    @cached_property
    def numbers(self) -> str:
        return self.about.numbers

    @property
    def switches(self) -> Mapping[str, Reading]:
        return {**self.readings, **self.house_rules}

    @property
    def house_rulings(self) -> list[Ruling]:
        return [ruling for ruling in self.rulings.values() if ruling.house]

    def tell(self, event: Event, names: Names) -> str:
        return tell(self.wording.sentences, event, names)

    def usual_drawings_for(self, cards: Collection[str]) -> str:
        """Nothing, if these cards are all of a pack that can do without them."""
        alone = (pack.cards for pack in self.other_drawings if not pack.borrows)
        return "" if cards and any(pack.issuperset(cards) for pack in alone) else self.drawings

    def tell_briefly(self, events: Events, names: Names) -> str:
        """One move, in a line."""
        briefs = self.wording.briefs
        said = [tell(briefs, event, names) for event in events if event.kind in briefs]
        return " ".join(said or [self.tell(event, names) for event in events[-1:]])

    def tell_refusal(self, refused: RefusedMove, record: Record, names: Names = ()) -> str:
        names, move = names or names_in(record), refused.move
        move = move._replace(cards=()) if move.verb == "shuffle" else move
        why = [refused.why]
        *_, last = steps = list(steps_of(record))
        if last.table.ending and refused.move.seat <= len(names):
            why += [e for step in steps for e in step.events if e.kind in self.game.conclusions]
        said = " ".join(self.tell(event, names) for event in why)
        rule = self.rules[why[-1].rule]
        where = f"(Rule {rule.number}, {rule.id})"
        return f'move {refused.number}: "{move}" is not allowed. {said} {where}'


@dataclass(frozen=True, eq=False)
class Library:
    sheets: Mapping[str, Sheet]  # Ours, and then the added ones by name.
    editions: Mapping[str, Edition]  # Those that can be played.
    sources: tuple[Listing, ...]
    pages: Mapping[str, SafeString]
    links: tuple[tuple[Path, str], ...]  # Every internal link in our Markdown, with its file.
    left_out: Mapping[Path, str]  # What cannot be used among the scans and added sheets, and why.

    @cached_property
    def added(self) -> tuple[Sheet, ...]:
        return tuple(sheet for sheet in self.sheets.values() if not sheet.playable)

    @cached_property
    def beside(self) -> Mapping[str, Mapping[Sheet, list[Passage]]]:
        """By a clause of ours: the added sheets that stand beside it, and their passages."""
        found: dict[str, dict[Sheet, list[Passage]]] = {}
        for sheet in self.added:
            for passage in sheet.passages.values():
                for clause in passage.beside:
                    found.setdefault(clause, {}).setdefault(sheet, []).append(passage)
        return found

    def copies_of(self, book: Book) -> list[Sheet]:
        """The added sheets that hold this book's own words."""
        return [sheet for sheet in self.added if sheet.way is book]
