"""The content, read once from its files and kept in memory."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.utils.safestring import SafeString, mark_safe

from rulebook.content.books import TABLE_MARK, check_book, table_of
from rulebook.content.edition import (
    Book,
    Demo,
    Edition,
    Library,
    Listing,
    NotePart,
    PackDrawings,
    Passage,
    Reading,
    Ruling,
    Rulings,
    Sentence,
    TimeLine,
)
from rulebook.content.files import (
    Bibliography,
    Citation,
    ContentError,
    GameFile,
    Origin,
    Quarrel,
    T,
    Wording,
    blaming,
    checked_slug,
    read_shape,
    read_text,
)
from rulebook.content.litter import held_in
from rulebook.content.narration import tell
from rulebook.content.prose import Prose
from rulebook.content.ruleset import values_in
from rulebook.content.scans import LeftOut, load_scans
from rulebook.content.sheet import LONGEST_CLAUSE, Piece, cut_sheet, parts_of
from rulebook.content.shelf import Shelf, folders_of_sheets, passages_in, read_sheet
from rulebook.content.stages import Stage
from rulebook.engine import GAMES
from rulebook.engine.game import Game
from rulebook.engine.moves import Event
from rulebook.engine.reader import read_record
from rulebook.engine.record import Record

NOTE_HEADINGS = ("In plain words", "Old words", "Other editions")


def library() -> Library:
    return _load(settings.RULEBOOK_CONTENT, settings.DATA_DIR)


def edition_of(game: str) -> Edition:
    return library().editions[game]


@cache
def _load(root: Path, data: Path) -> Library:
    bibliography = root / "pages" / "bibliography.toml"
    sources = read_shape(bibliography, Bibliography).sources
    left_out: LeftOut = {}
    ours = {slug: root / "games" / slug for slug in GAMES}
    added = folders_of_sheets(root / "games", data, left_out)
    scans = load_scans(data, ours | added, left_out)
    prose = Prose(sources, {slug: scans[slug] for slug in ours})
    render = partial(prose.render, path=bibliography)
    with blaming(bibliography):
        listed = [Listing(n, s, render(s.text), render(s.linked)) for n, s in enumerate(sources, 1)]
    editions = {slug: _edition(_Folder(GAMES[slug], path, prose)) for slug, path in ours.items()}
    return Library(
        sheets={**editions, **Shelf(editions, scans, left_out).load(added)},
        editions=editions,
        sources=tuple(listed),
        pages={p.stem: prose.render(read_text(p), p) for p in held_in(root / "pages", "*.md")},
        links=tuple(prose.links),
        left_out=left_out,
    )


class _Folder:
    """A game's files. The rulings are read first, so that any other may quote them."""

    def __init__(self, game: Game, path: Path, prose: Prose) -> None:
        self.game, self.path, self.prose = game, path, prose
        self.rulings: dict[str, Ruling] = {}
        self.rulings = self.read("rulings.toml", Rulings, {})

    def read(self, name: str, shape: type[T], if_missing: T | None = None) -> T:
        path = self.path / name
        if if_missing is not None and not path.exists():
            return if_missing
        render = partial(self.prose.render, path=path, rulings=self.rulings)
        origin = Origin(path, self.game, render, self.rulings, self.prose.sources)
        return read_shape(path, shape, origin)

    def each(self, folder: str, shape: type[T]) -> list[T]:
        paths = held_in(self.path / folder, "*.toml")
        return [self.read(f"{folder}/{path.name}", shape) for path in paths]


def _edition(files: _Folder) -> Edition:
    game, folder, prose = files.game, files.path, files.prose
    about = files.read("game.toml", GameFile)
    sheet, text = read_sheet(folder / "sheet.txt")
    demos = _demos(game, folder / "demos")
    readings = {name: files.read(f"readings/{name}.toml", Reading) for name in game.readings}
    for stray in held_in(folder / "readings", "*.toml"):
        if stray.stem not in readings:
            raise ContentError(stray, f"the engine has no reading called {stray.stem}.")
    with blaming(folder / "game.toml"):
        pieces = cut_sheet(text, about.cuts)
        passages = {p.id: p for p in _passages(files, about, pieces, demos, readings)}
        _check_references(game, about, passages, demos)
    for stray in held_in(folder / "notes", "*.md"):
        if stray.stem not in passages:
            raise ContentError(stray, f"unknown rule id: game.toml has no cut {stray.stem}.")
    books = sorted(files.each("ways", Book), key=lambda book: book.order)
    for book in books:
        with blaming(book.path):
            check_book(book, game, about.points)
    history = read_text(folder / "history.md").replace(TABLE_MARK, table_of(books, about.points))
    return Edition(
        slug=game.slug,
        game=game,
        about=about,
        citation=_citation(files, about, pieces),
        scans=prose.scans[game.slug],
        folder=folder,
        sheet=sheet,
        pieces=pieces,
        passages={rule: passages[rule] for rule in game.rules} | passages,
        demos=demos,
        showcase=_showcase(game, folder / "showcase.toml"),
        stages=tuple(files.each("stages", Stage)),
        quarrels=tuple(each.record for each in files.each("quarrels", Quarrel)),
        readings=readings,
        house_rules={n: files.read(f"house-rules/{n}.toml", Reading) for n in game.house_rules},
        ways={book.slug: book for book in books if book.kind == "way"},
        rulings=files.rulings,
        as_played=_as_played(files),
        wording=_wording(folder),
        drawings=_drawings(game.kinds, folder / "cards.svg"),
        other_drawings=tuple(_other_drawings(game, folder)),
        history=prose.render(history, folder / "history.md"),
        time_line=files.read("time-line.toml", TimeLine, TimeLine()).entries,
    )


def _passages(
    files: _Folder,
    about: GameFile,
    pieces: Sequence[Piece],
    demos: Mapping[str, Demo],
    readings: Mapping[str, Reading],
) -> Iterator[Passage]:
    game, rulings = files.game, [ruling for ruling in files.rulings.values() if not ruling.house]
    openings = {rule: about.clauses.get(rule, []) for rule in game.rules}
    for key, passage in passages_in(game.slug, pieces, openings).items():
        if passage.number and key not in game.rules:
            raise ValueError(f"cut {key}: unknown rule id.")
        for clause in passage.clauses:
            if "*" in clause.words:
                raise ValueError(f"clauses.{key}: {clause.id} ends in the middle of some italics.")
            if len(clause.words.split()) > LONGEST_CLAUSE:
                raise ValueError(f"clauses.{key}: {clause.id} is over {LONGEST_CLAUSE} words.")
        plain, *parts = _note(files, key, [clause.id for clause in passage.clauses])
        yield replace(
            passage,
            plain=plain.html,
            parts=tuple(parts),
            demos=tuple(demo for demo in demos.values() if demo.record.rule == key),
            readings=tuple(reading for reading in readings.values() if reading.rule == key),
            rulings=tuple(ruling for ruling in rulings if ruling.rule == key),
        )


def _check_references(
    game: Game, about: GameFile, passages: Mapping[str, Passage], demos: Mapping[str, Demo]
) -> None:
    for rule in game.rules:
        if rule not in passages:
            raise ValueError(f"no cut has the id {rule}.")
    for name in about.questions:
        if name not in values_in(game):
            raise ValueError(f"questions: {name} is not a reading, a house rule or faces.")
    for slug, step in [(s, 0) for s in about.lesson] + [(p.demo, p.step) for p in about.minute]:
        if slug not in demos or not 0 <= step <= len(demos[slug].record.moves):
            raise ValueError(f"there is no demo {slug} with a step {step}.")


def _note(files: _Folder, passage: str, clauses: Sequence[str]) -> Iterator[NotePart]:
    """The plain words, and then each part. One that names no clause hangs on the first."""
    path = files.path / "notes" / f"{passage}.md"
    render = partial(files.prose.render, path=path, rulings=files.rulings)
    before, *rest = re.split(r"^## (.*)$", read_text(path), flags=re.MULTILINE)
    headings = [heading.strip() for heading in rest[::2]]
    in_order = [heading for heading in NOTE_HEADINGS if heading in headings]
    if before.strip() or headings != in_order or NOTE_HEADINGS[0] not in headings:
        raise ContentError(
            path, f"use these headings, in order (the first always): {', '.join(NOTE_HEADINGS)}."
        )
    yield NotePart(headings[0], render(rest[1]), "")
    for heading, text in zip(headings[1:], rest[3::2], strict=True):
        for ids, words in parts_of(text):
            clause = " ".join(ids or clauses[:1])
            if clause and clause not in clauses:
                raise ContentError(path, f"[{clause}]: name one clause of {passage}.")
            yield NotePart(heading, render(words), clause)


def _demos(game: Game, folder: Path) -> dict[str, Demo]:
    demos = []
    for path in held_in(folder, "*.toml"):
        with blaming(path):
            record = read_record(path.read_bytes())
            if record.game is not game or not (record.rule and record.title):
                raise ValueError(f"a demo here needs a title, a rule, and game = {game.slug}.")
            demos.append(Demo(checked_slug(path.stem), record, path))
    demos.sort(key=lambda demo: (game.rules.index(demo.record.rule), demo.slug))
    return {demo.slug: demo for demo in demos}


def _showcase(game: Game, path: Path) -> Record | None:
    if not path.exists():
        return None
    with blaming(path):
        record = read_record(path.read_bytes())
    if record.game is not game or not record.questions:
        raise ContentError(path, f"it needs questions, and game = {game.slug}.")
    return record


def _as_played(files: _Folder) -> dict[str, list[Sentence]]:
    entries = files.read("as-played.toml", dict[str, list[Sentence]], {})
    with blaming(files.path / "as-played.toml"):
        for key in entries.keys() - {*files.game.rules, *files.rulings}:
            raise ValueError(f"{key} is neither a rule nor a ruling.")
        for sentence in chain(*entries.values()):
            for name, values in (*sentence.when.items(), *sentence.unless.items()):
                for value in {*values} - {*values_in(files.game).get(name, ())}:
                    raise ValueError(f"the engine has no {name} = {value}.")
    return entries


def _citation(files: _Folder, about: GameFile, pieces: Sequence[Piece]) -> Citation:
    citation = files.read("citation.toml", Citation, Citation(title=about.sheet))
    for slip in citation.corrections:
        if sum(piece.words.count(slip.reads) for piece in pieces if piece.id == slip.passage) != 1:
            problem = f"corrections: {slip.passage} must have {slip.reads!r} once."
            raise ContentError(files.path / "citation.toml", problem)
    return citation


def _wording(folder: Path) -> Wording:
    shared, own = (_wording_file(place / "wording.toml") for place in (folder.parent, folder))
    return Wording(**{name: table | getattr(own, name) for name, table in shared})


def _wording_file(path: Path) -> Wording:
    wording = read_shape(path, Wording)
    for name, table in (("sentences", wording.sentences), ("briefs", wording.briefs)):
        for kind in table:
            try:
                tell(table, Event(kind, ""), ())
            except (LookupError, AttributeError, ValueError) as error:
                raise ContentError(path, f"{name}.{kind}: bad word in braces: {error}.") from None
    return wording


def _other_drawings(game: Game, folder: Path) -> Iterator[PackDrawings]:
    for name, pack in game.packs.items():
        if added := [card for card in pack if card not in game.kinds]:
            svg = _drawings(added, folder / f"cards-{name}.svg")
            borrows = any(f'id="{part}"' not in svg for part in re.findall('href="#(.+?)"', svg))
            yield PackDrawings(f"{game.slug} {name}", frozenset(added), svg, borrows)


def _drawings(cards: Iterable[str], path: Path) -> SafeString:
    drawings = read_text(path)
    for card in cards:
        if f'id="card-{card}"' not in drawings:
            raise ContentError(path, f"there is no drawing with the id card-{card}.")
    return mark_safe(drawings)
