"""Loading a sheet that has no engine. Whatever is wrong is left out and named; nothing stops."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from django.urls import reverse
from django.utils.text import slugify

from rulebook.content.cutting import cuts_for
from rulebook.content.edition import KEEPER, Book, Edition, NotePart, Passage, Sheet
from rulebook.content.files import Citation, ContentError, Cut, SheetFile, Work, blaming, read_text
from rulebook.content.litter import held_in
from rulebook.content.prose import KeepersProse
from rulebook.content.scans import LeftOut, Scans
from rulebook.content.sheet import Piece, cut_rule, cut_sheet
from rulebook.engine import GAMES
from rulebook.text.toml_text import MOST_BYTES, BadRecord, as_plainly_typed, decode, parse, quoted

FOLDER = "sheets"
_FILES = ("sheet.txt", "sheet.toml", "notes", "scans")
_NOT_TEXT = "it is not plain text. Save its words as plain text (.txt), in UTF-8."
# The ids that a sheet's pages and its TEI use for themselves.
_TAKEN = re.compile(
    r"main|cite|sheet|scans|every-note|editors|keeper|annotator|starred|link-faults"
    r"|(cite|citation|page|scan|gloss|comment)-.+|.+\d[a-z]-(note|words)|.+-resumed"
)


def read_sheet(path: Path) -> tuple[bytes, str]:
    with blaming(path), path.open("rb") as file:
        if len(sheet := file.read(MOST_BYTES + 1)) > MOST_BYTES:
            raise ValueError("it is over 1 MiB. Save one sheet’s words alone, as plain text.")
        try:
            text = decode(sheet)
        except BadRecord:
            if b"\0" not in sheet and not sheet.startswith(b"%PDF"):
                raise
            raise ValueError(_NOT_TEXT) from None
        if not text.strip():
            raise ValueError("it is empty.")
        if re.search(r"\0|\A(?:%PDF|\{\\rtf|<!DOCTYPE|<html|<\?xml)", text):
            raise ValueError(_NOT_TEXT)
    return sheet, text


def slug_of(name: str) -> str:
    return slugify(name.replace("_", "-"))


def passages_in(
    slug: str, pieces: Sequence[Piece], clauses: Mapping[str, Sequence[str]]
) -> dict[str, Passage]:
    """Any sheet's, with no notes yet. `clauses` has the opening words of each passage's."""
    page, passages = reverse("rules", args=[slug]), {}
    resumed = {piece.id: (piece,) for piece in pieces if piece.resumes}
    for opening in (piece for piece in pieces if not piece.resumes):
        key, url = opening.id, f"{page}#{opening.id}"
        own = (opening, *resumed.get(key, ()))
        words = " ".join(piece.words for piece in own)
        numbered = re.fullmatch(rf"{slug}-([1-9]\d{{0,5}})", key)
        cut = tuple(cut_rule(key, url, words, clauses[key])) if key in clauses else ()
        number = int(numbered[1]) if numbered else None
        title = opening.title or ("" if number else key.replace("-", " ").capitalize())
        passages[key] = Passage(key, url, number, title, own, words, cut)
    return passages


def folders_of_sheets(games: Path, data: Path, left_out: LeftOut) -> dict[str, Path]:
    """By slug: those in the data folder, and those among the games that have no engine."""
    found = [path for path in held_in(games) if path.is_dir() and path.name not in GAMES]
    found += [path for top in held_in(data) if top.name.lower() == FOLDER for path in held_in(top)]
    folders: dict[str, Path] = {}
    for path in found:
        if not path.is_dir():
            left_out[path] = "a sheet needs a folder of its own, which `rulebook add-sheet` makes."
        elif not (slug := slug_of(path.name)):
            left_out[path] = "name it with small letters, digits and hyphens."
        elif slug in GAMES or slug in folders:
            left_out[path] = f"another sheet is already at /rules/{slug}/. Rename this folder."
        else:
            folders[slug] = path
    return folders


def _pages(editions: Collection[Edition], added: Sequence[Sheet]) -> Iterator[str]:
    """Those to which a note may link. An export has them all."""
    yield from map(reverse, ("home", "about", "keeping", "glossary", "sources", "search"))
    yield from (sheet.url + page for sheet in (*editions, *added) for page in ("", "sheet/"))
    for ours in editions:
        for pages in (ours.demos, ours.readings, ours.ways):
            yield from (page.url for page in pages.values())


class Shelf:
    def __init__(
        self, editions: Mapping[str, Edition], scans: Mapping[str, Scans], left_out: LeftOut
    ) -> None:
        self.editions, self.scans, self.left_out = editions, scans, left_out

    def load(self, folders: Mapping[str, Path]) -> dict[str, Sheet]:
        """The notes come last, since they may link to any sheet that is served."""
        sheets = []
        for slug, folder in folders.items():
            with self._leaving_out("This sheet is left out."):
                sheets.append(self._sheet(slug, folder))
        sheets.sort(key=lambda sheet: (sheet.name.casefold(), sheet.slug))
        prose = KeepersProse(set(_pages(self.editions.values(), sheets)))
        shown = {each.slug: replace(each, passages=self._noted(each, prose)) for each in sheets}
        for path in self.left_out:
            if any(sheet.folder in path.parents for sheet in sheets):
                self._name(path, "The sheet is still shown.")
        return shown

    def _name(self, path: Path, problem: str) -> None:
        if problem not in (earlier := self.left_out.get(path, "")):
            self.left_out[path] = f"{earlier} {problem}".strip()

    @contextmanager
    def _leaving_out(self, outcome: str) -> Iterator[None]:
        try:
            yield
        except ContentError as error:
            self._name(error.path, f"{error.problem} {outcome}")

    def _files(self, folder: Path, names: Sequence[str], stray: str) -> dict[str, Path]:
        """Those that are there, in any case, and with or without the .txt that Notepad adds."""
        known = {
            saved: name
            for name in names
            for saved in (name, f"{name}.txt", name.replace(".md", ".txt"))
        }
        files: dict[str, Path] = {}
        for path in held_in(folder):
            if not (name := known.get(path.name.lower())):
                self._name(path, stray)
            elif files.setdefault(name, path) != path:
                self._name(path, f"{files[name].name} is read instead. Keep only one of them.")
        return files

    def _sheet(self, slug: str, folder: Path) -> Sheet:
        files = self._files(folder, _FILES, f"a sheet’s folder holds only {', '.join(_FILES)}.")
        sheet, text = read_sheet(files.get("sheet.txt", folder / "sheet.txt"))
        with blaming(path := files.get("sheet.toml", folder)):
            given = parse(as_plainly_typed(read_text(path))) if path != folder else {}
            about = SheetFile.model_validate({"name": folder.name} | self._tidied(given, path))
            pieces = cut_sheet(text, about.cuts or cuts_for(text, slug))
            passages = passages_in(slug, pieces, about.clauses)
            for key in about.clauses.keys() - passages.keys():
                raise ValueError(f"clauses: no cut has the id {quoted(key)}.")
            clauses = {clause.id for passage in passages.values() for clause in passage.clauses}
            for key in passages:
                if key in clauses or (_TAKEN.fullmatch(key) and not key.startswith(f"{slug}-")):
                    raise ValueError(f"cut {key}: its pages already have a place with that id.")
        beside = self.editions.get(about.beside.lower())
        if about.beside and not beside:
            games = " or ".join(self.editions)
            self._name(path, f"beside: we have no game {quoted(about.beside)}. Use {games}.")
        elif not beside and (about.way or any(piece.rule for piece in pieces)):
            self._name(path, 'a rule or a way needs its game, at the top: beside = "snap".')
        if beside:
            for key, passage in passages.items():
                passages[key] = replace(passage, beside=self._ours(passage, beside, path))
        notes, _ = files.pop("notes", folder / "notes"), files.pop("scans", None)
        stray = f"name a note for the id of its passage, such as {[*passages][-1]}.md."
        for name, note in self._files(notes, [f"{key}.md" for key in passages], stray).items():
            files[f"notes/{name}"] = note
        work = about.model_dump(include=set(Work.model_fields))
        return Sheet(
            slug=slug,
            about=about,
            citation=Citation(**work | {"title": about.title or about.name}),
            scans=self.scans[slug],
            folder=folder,
            sheet=sheet,
            pieces=pieces,
            passages=passages,
            files=files,
            transcribed_by=about.transcribed_by.rstrip("."),
            notes_by=about.notes_by.rstrip(".") or KEEPER,
            beside=beside,
            way=self._way(about.way.lower(), slug, beside, path) if beside else None,
        )

    def _ours(self, passage: Passage, edition: Edition, path: Path) -> dict[str, Passage]:
        """What stands beside a whole rule hangs on its first clause, as a note does."""
        found = {}
        for key in (key.strip().lower() for piece in passage.pieces for key in piece.rule):
            if clause := edition.clauses.get(key) or edition.clauses.get(f"{key}a"):
                found[clause.id] = edition.rules[clause.rule]
            else:
                first, *_, last = edition.rules
                problem = f"{edition.name} has no rule or clause {quoted(key)}"
                self._name(path, f"cut {passage.id}: {problem}. Its rules are {first} to {last}.")
        return found

    def _way(self, way: str, slug: str, edition: Edition, path: Path) -> Book | None:
        if way and way not in edition.ways:
            books = ", ".join(edition.ways) or "none"
            self._name(path, f"way: {edition.name} has no book {quoted(way)}. It has {books}.")
        return edition.ways.get(way or slug)

    def _noted(self, sheet: Sheet, prose: KeepersProse) -> dict[str, Passage]:
        passages = dict(sheet.passages)
        for key, passage in sheet.passages.items():
            if path := sheet.files.get(f"notes/{key}.md"):
                with self._leaving_out("This note is left out."):
                    passages[key] = self._with_note(passage, path, prose)
        return passages

    def _with_note(self, passage: Passage, path: Path, prose: KeepersProse) -> Passage:
        """A line that opens with one of its clauses, as [pounce-1b], hangs on that clause."""
        if "\0" in (text := read_text(path)):
            raise ContentError(path, _NOT_TEXT)
        ids = "|".join(clause.id for clause in passage.clauses) or "(?!)"
        split, html = ["", *re.split(rf"(?m)^\[({ids})\]\s", text)], defaultdict[str, str](str)
        for clause, words in zip(split[::2], split[1::2], strict=True):
            html[clause] += f"{words}\n\n"
        parts = []
        for clause, words in html.items():
            try:
                parts.append(NotePart("Note", prose.render(words), clause))
            except RecursionError:
                raise ContentError(path, "its lists or quotes are nested too deeply.") from None
            for link in prose.dead:
                advice = "Link to https://… or to a page here, as /rules/snap/#snap-5."
                self._name(path, f"the link {quoted(link)} is shown as plain words. {advice}")
        return replace(passage, plain=parts[0].html, parts=tuple(parts[1:]))

    def _tidied(self, given: dict[str, Any], path: Path) -> dict[str, Any]:
        """Keys in any case; a line that belongs at the top, but is at the foot; no unknown key."""
        top = {key.lower().replace("-", "_"): value for key, value in given.items()}
        listed = top["cuts"] if isinstance(top.get("cuts"), list) else []
        cuts = [cut for cut in listed if isinstance(cut, dict)]
        for table in (top.get("clauses"), *cuts):
            if isinstance(table, dict):
                misplaced = table.keys() & SheetFile.model_fields.keys() - Cut.model_fields.keys()
                top |= {key: table.pop(key) for key in misplaced - top.keys()}
        for table, known in ((top, SheetFile.model_fields), *((c, Cut.model_fields) for c in cuts)):
            for key in sorted(table.keys() - known.keys()):
                near = "".join(f' Did you mean "{k}"?' for k in get_close_matches(key, known, 1))
                self._name(path, f"{quoted(key)}: there is no such key here.{near}")
                del table[key]
        return top
