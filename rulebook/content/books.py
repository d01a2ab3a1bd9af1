"""Other books' ways to play, and the table of editions that is made from them."""

from collections.abc import Mapping, Sequence

from rulebook.content.edition import Book
from rulebook.content.files import Point, checked_slug
from rulebook.content.ruleset import values_in
from rulebook.engine.game import Game

TABLE_MARK = "[editions]"
_AGREES = '<abbr title="Agrees with our sheet">✓</abbr>'


def check_book(book: Book, game: Game, points: Mapping[str, str]) -> None:
    checked_slug(book.slug)
    if book.kind == "way" and f'/sources/#{book.source.id}"' not in book.about:
        raise ValueError(f"about: say whose book it is, and cite it as [@{book.source.id}].")
    for name, point in book.points.items():
        if name not in points:
            raise ValueError(f"unknown point {name}. Use: {', '.join(points)}.")
        _check(name, point, values_in(game).get(name, ()), book.kind)


def _check(name: str, point: Point, values: Sequence[str], kind: str) -> None:
    if not values:
        if point.value or point.ours:
            raise ValueError(f"{name}: this point is played only one way, so it has no value.")
    elif point.agrees:
        raise ValueError(f"{name}: leave out agrees, since the value shows whether it does.")
    elif (point.value or kind == "way") and point.value not in values:
        raise ValueError(f"{name}: give one of these as its value: {', '.join(values)}.")
    elif kind == "sheet" and point.value not in ("", values[0]):
        raise ValueError(f"{name}: we play the sheet as {values[0]}.")


def table_of(books: Sequence[Book], points: Mapping[str, str]) -> str:
    """In Markdown."""
    sheet = next((book.points for book in books if book.kind == "sheet"), {})

    def cell(book: Book, name: str) -> str:
        if not (point := book.points.get(name)):
            return "–"
        same = point.value and name in sheet and point.value == sheet[name].value
        agrees = book.kind != "sheet" and (same or point.agrees)
        return f"{_AGREES} {point.says}" if agrees else point.says

    rows = [
        ["Point", *map(_heading, books)],
        ["---"] * (len(books) + 1),
        *([label, *(cell(book, name) for book in books)] for name, label in points.items()),
    ]
    return "\n".join("|".join(["", *(c.replace("|", r"\|") for c in row), ""]) for row in rows)


def _heading(book: Book) -> str:
    name = f"[{book.name}]({book.url})" if book.kind == "way" else book.name
    return f"{name} ({book.when}) [@{book.source.id}]"
