"""A sheet in this edition, as an entry for a reference manager."""

import re

from rulebook import __version__
from rulebook.content.citation import Citation

EDITION = f"The Parlour Rulebook, version {__version__}"
UNCHECKED = "From a transcription that has not been checked against an original."
_TEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        # BibTeX counts a brace even after a backslash.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "“": "``",
        "”": "''",
        "‘": "`",
        "’": "'",
    }
)


def as_ris(citation: Citation, url: str) -> str:
    fields = _known(
        TY="BOOK",
        TI=citation.title,
        T2=citation.series,
        M1=citation.number,
        PB=citation.publisher,
        CY=citation.place,
        PY=citation.year,
        ET=EDITION,
        LA="en",
        UR=url,
        N1=f"{citation.note} {UNCHECKED}",
    )
    return "".join(f"{tag}  - {value}\r\n" for tag, value in (*fields.items(), ("ER", "")))


def as_bibtex(citation: Citation, game: str, url: str) -> str:
    """As @misc, the one type for which no style asks for an author."""
    fields = _known(
        title=citation.title,
        key=citation.title,  # What BibTeX sorts by when there is no author.
        howpublished=citation.publisher,  # Styles print this one,
        publisher=citation.publisher,  # and reference managers read this.
        address=citation.place,
        year=citation.year,
        series=citation.series,
        number=citation.number,
        note=f"{EDITION}. {citation.note} {UNCHECKED}",
    )
    fields = {name: _tex(value) for name, value in fields.items()} | {"url": url}
    fields["title"] = f"{{{fields['title']}}}"  # The second braces keep its capitals.
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@misc{{parlour-rulebook-{game},\n{lines}}}\n"


def _known(**fields: str | int | None) -> dict[str, str]:
    """The fields that have a value, each on one line."""
    return {name: " ".join(str(value).split()) for name, value in fields.items() if value}


def _tex(text: str) -> str:
    return re.sub(r'"([^"]*)"', r"“\1”", text).translate(_TEX)
