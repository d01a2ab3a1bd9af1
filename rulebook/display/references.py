"""A sheet in this edition, as a citation: in words, and for a reference manager."""

import re

from rulebook import RELEASED, __version__
from rulebook.content.edition import Passage, Sheet
from rulebook.content.sheet import ITALICS, Clause

EDITION = f"The Parlour Rulebook, version {__version__} ({RELEASED.day} {RELEASED:%B %Y})"
BREAK = " [the transcription breaks off, and resumes elsewhere] "
_TEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # BibTeX counts a brace even after a backslash.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "“": "``",
        "”": "''",
        "‘": "`",
        "’": "'",
    }
)


def in_words(
    sheet: Sheet, url: str, passage: Passage | None = None, clause: Clause | None = None
) -> str:
    cited, numbers = f"{sheet.about.sheet}.", ""
    if passage:
        words = "".join((BREAK if piece.resumes else "") + piece.words for piece in passage.pieces)
        words = ITALICS.sub(r"\1", words)
        place, numbers = passage.place, sheet.numbers if passage.number else ""
        if clause:
            place, words = f"{place}, clause {clause.id[-1]}", clause.words
            whose = "the editors’" if sheet.playable else "this copy’s"
            numbers = f"{numbers} The division into clauses is {whose}.".strip()
        cited = f"{sheet.about.sheet}, {place}: “{words.rstrip()}”"
    found = f"{'Edited' if sheet.playable else 'Shown'} in {EDITION}{sheet.credit}."
    return " ".join(filter(None, (cited, found, numbers, sheet.provenance, url)))


def as_ris(sheet: Sheet, url: str) -> str:
    citation = sheet.citation
    fields = _known(
        TY="BOOK",
        ID=_key(sheet),
        AU=citation.author,
        TI=citation.title,
        T3=citation.series,
        M1=citation.number,
        PB=citation.publisher,
        CY=citation.place,
        PY=citation.year,
        ET=EDITION + sheet.credit,
        LA="en" if sheet.playable else "",
        UR=url,
        N1=_note(sheet),
    )
    return "".join(f"{tag}  - {value}\r\n" for tag, value in (*fields.items(), ("ER", "")))


def as_bibtex(sheet: Sheet, url: str) -> str:
    citation = sheet.citation
    fields = _known(
        author=citation.author,
        title=citation.title,
        key=sheet.name,  # What BibTeX sorts by when there is no author.
        publisher=citation.publisher,
        address=citation.place,
        year=citation.year,
        series=citation.series,
        number=citation.number,
        edition=EDITION + sheet.credit,
        note=_note(sheet),
    )
    fields = {name: _tex(value) for name, value in fields.items()} | _known(url=url)
    for name in fields.keys() & {"author", "title", "series", "edition"}:
        fields[name] = f"{{{fields[name]}}}"  # The second braces keep it as it is written.
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@book{{{_key(sheet)},\n{lines}}}\n"


def _key(sheet: Sheet) -> str:
    return f"parlour-rulebook-{sheet.slug}"


def _note(sheet: Sheet) -> str:
    return f"{sheet.citation.note} {sheet.provenance}"


def _known(**fields: str | int | None) -> dict[str, str]:
    """The fields that have a value, each on one line."""
    return {name: " ".join(str(value).split()) for name, value in fields.items() if value}


def _tex(text: str) -> str:
    return re.sub(r'"([^"]*)"', r"“\1”", text).translate(_TEX)
