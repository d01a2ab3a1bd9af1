"""Reading a record: the one place where a stranger's file becomes a table and moves."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from rulebook.engine import GAMES
from rulebook.engine.game import Game
from rulebook.engine.moves import Move
from rulebook.engine.record import FORMAT, MOST_CARDS, MOST_MOVES, Record
from rulebook.engine.table import MOST_SEATS, Cards, Seat, Table
from rulebook.text.names import LONGEST_NAME
from rulebook.text.toml_text import BadRecord, as_plainly_typed, decode, parse, quoted
from rulebook.text.typography import plain_characters

MOST_CAPTIONS = 200
_SUITS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")  # A phone may add those two.
_LATE_KEYS = ("seats", "readings", "captions", "questions")  # Written as [headings].


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    if re.search("[\0-\x1f\x7f-\x9f]", text):
        raise ValueError("it holds a control character")
    return text


def _number_as_text(card: object) -> object:
    return str(card) if type(card) is int else card


_Text = Annotated[str, AfterValidator(_one_line)]
_Name = Annotated[_Text, Field(min_length=1, max_length=LONGEST_NAME)]
_Cards = Annotated[
    list[Annotated[str, BeforeValidator(_number_as_text)]],
    Field(max_length=MOST_CARDS, fail_fast=True),
]


class _Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _SeatShape(_Shape):
    hand: _Cards
    pile: _Cards = []


class _RecordShape(_Shape):
    format: int
    game: str
    seats: list[_SeatShape] = Field(max_length=MOST_SEATS, fail_fast=True)
    turn: int = 1
    centre: _Cards | None = None
    pack: _Cards = []
    moves: list[str] = Field([], max_length=MOST_MOVES, fail_fast=True)
    readings: dict[str, str] = {}
    title: Annotated[_Text, Field(max_length=200)] = ""
    rule: str = ""
    names: list[_Name] = Field([], fail_fast=True)
    captions: dict[str, Annotated[_Text, Field(max_length=500)]] = Field(
        {}, max_length=MOST_CAPTIONS
    )
    questions: dict[str, str] = Field({}, max_length=MOST_CAPTIONS)


def read_record(raw: bytes) -> Record:
    text = decode(raw)
    if not text.strip():
        raise BadRecord("The file is empty.")
    try:
        return record_from(parse(text))
    except BadRecord:
        # Only now, so that a sound record's title and captions are never touched.
        if (plain := as_plainly_typed(text)) == text:
            raise
    return record_from(parse(plain))


def record_from(data: dict[str, Any]) -> Record:
    shape = _shape_of(_tidied(data))
    game = GAMES[_one_of("game", shape.game, GAMES, "game")]
    if shape.names and len(shape.names) != len(shape.seats):
        raise BadRecord(f"names: give one name for each of the {len(shape.seats)} seats.")
    start = _table(game, shape)
    moves = tuple(read_move(game, text, n) for n, text in enumerate(shape.moves, 1))
    return Record(
        game,
        start,
        moves,
        title=shape.title,
        rule=shape.rule and _one_of("rule", shape.rule, game.rules, "rule"),
        names=tuple(shape.names),
        captions=_by_step("captions", shape.captions.items(), len(moves)),
        questions=_by_step("questions", shape.questions.items(), len(moves) - 1),
    )


def read_move(game: Game, text: str, number: int) -> Move:
    key = f"move {number}"
    words = _plain(text).rstrip("! ").split()  # A call may be written as it is shouted.
    if len(words) < 2 or not re.fullmatch("[0-9]{1,4}", words[0]):
        raise BadRecord(f'{key}: {quoted(text)} is not a seat number and a verb, like "1 turn".')
    if (joined := "-".join(words[1:])) in game.verbs and joined not in game.ties:
        return Move(int(words[0]), joined)
    verb = _one_of(key, words[1], game.verbs, "verb")
    if verb in game.ties:
        if len(words) != 3 or not re.fullmatch("[0-9]{1,4}", words[2]):
            raise BadRecord(f'{key}: a tie names the other seat, like "1 {verb} 2".')
        return Move(int(words[0]), verb, rivals=(int(words[2]),))
    if verb != "shuffle":
        raise BadRecord(f"{key}: nothing may follow {quoted(verb)}.")
    return Move(int(words[0]), verb, read_cards(game, key, words[2:]))


def read_readings(game: Game, chosen: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The game's readings, with these choices in place of the defaults."""
    readings: dict[str, str] = {}
    house = f"; or a house rule: {', '.join(game.house_rules)}" if game.house_rules else ""
    hint = ", ".join(game.readings) + house
    for written, value in chosen:
        name = _one_of("readings", written, game.switches, "reading", hint)
        if name in readings:
            raise BadRecord(f"readings.{name}: this reading is given twice.")
        readings[name] = _one_of(f"readings.{name}", value, game.switches[name], "value")
    return game.choosing(readings)


def explain(error: ValidationError, known: Collection[str] = ()) -> str:
    """One of pydantic's complaints, as `key: reason`. A misspelt key is the likeliest cause."""
    errors = error.errors(include_url=False, include_input=False)
    first = next((e for e in errors if e["type"] == "extra_forbidden"), errors[0])
    parts = (f"[{p + 1}]" if isinstance(p, int) else f".{quoted(p)[1:-1]}" for p in first["loc"])
    key = re.sub(r"^moves\[(\d+)\]", r"move \1", "".join(parts).lstrip("."))
    context = first.get("ctx", {})
    limit = context.get("max_length", 0)
    reason = {
        "extra_forbidden": "there is no such key",
        "missing": "this key is missing",
        "too_long": f"too long: the limit is {limit:,}",
        "string_too_long": f"too long: the limit is {limit:,} characters",
        "too_short": "it is empty",
        "string_too_short": "it is empty",
        "literal_error": f"this should be {context.get('expected', '')}".replace("'", '"'),
        "model_type": "this should be a table of keys",
        "dict_type": "this should be a table of keys",
        "list_type": "this should be a list in square brackets",
        "string_type": "this should be text in quotes",
        "int_type": "this should be a whole number, with no quotes",
    }.get(first["type"], str(context.get("error", first["msg"])))
    near = get_close_matches(key.rpartition(".")[2], known, 1) if "no such key" in reason else []
    said = f"{key}: {reason}" if key else reason
    return f"{said.removesuffix('.')}." + "".join(f' Did you mean "{meant}"?' for meant in near)


def _tidied(data: dict[str, Any]) -> dict[str, Any]:
    """Keys in any case; and a line that fell under the last [heading], but belongs at the top."""
    top = _plain_keys(data)
    if isinstance(top.get("seats"), list):
        top["seats"] = [_plain_keys(s) if isinstance(s, dict) else s for s in top["seats"]]
    for heading in _LATE_KEYS:
        tables = top.get(heading) if heading == "seats" else [top.get(heading)]
        for table in tables if isinstance(tables, list) else []:
            for key in list(table) if isinstance(table, dict) else []:
                if _plain(key) in _RecordShape.model_fields and _plain(key) not in top:
                    top[_plain(key)] = table.pop(key)
    return top


def _plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for written, value in table.items():
        if (key := _plain(written).strip()) in plain:
            raise BadRecord(f"{quoted(key)[1:-1]}: it is given twice, once as {quoted(written)}.")
        plain[key] = value
    return plain


def _shape_of(data: dict[str, Any]) -> _RecordShape:
    if type(data.get("format")) is int and data["format"] != FORMAT:
        raise BadRecord(f"format: this edition reads format {FORMAT}, not {data['format']}.")
    try:
        return _RecordShape.model_validate(data)
    except ValidationError as error:
        known = (*_RecordShape.model_fields, *_SeatShape.model_fields)
        raise BadRecord(explain(error, known)) from None


def _table(game: Game, shape: _RecordShape) -> Table:
    if len(shape.seats) < game.fewest_seats:
        raise BadRecord(f"seats: this game needs at least {game.fewest_seats} seats.")
    if shape.centre is not None and not game.has_centre:
        raise BadRecord("centre: this game has no centre.")
    if not 1 <= shape.turn <= len(shape.seats):
        raise BadRecord(f"turn: it must be a seat, from 1 to {len(shape.seats)}.")
    table = Table(
        seats=tuple(
            Seat(
                read_cards(game, f"seats[{n}].hand", s.hand),
                read_cards(game, f"seats[{n}].pile", s.pile),
            )
            for n, s in enumerate(shape.seats, 1)
        ),
        readings=read_readings(game, shape.readings.items()),
        turn=shape.turn,
        centre=read_cards(game, "centre", shape.centre or []),
        pack=read_cards(game, "pack", shape.pack),
    )
    if len(table.cards) > MOST_CARDS:
        raise BadRecord(f"seats: there are {len(table.cards)} cards; the limit is {MOST_CARDS}.")
    if not any(table.counts) and not table.dealing:
        raise BadRecord("seats: there must be at least one card to play with.")
    return table


def _by_step(key: str, pairs: Iterable[tuple[str, str]], last: int) -> dict[int, str]:
    by_step = {}
    for step, value in pairs:
        if not re.fullmatch("[0-9]{1,5}", step):
            raise BadRecord(f"{key}: {quoted(step)} is not a step. Use a number, from 0.")
        if int(step) > last:
            cause = "is after the last move" if key == "captions" else "has no move after it"
            raise BadRecord(f"{key}: {quoted(step)} is not a step that can have one: it {cause}.")
        by_step[int(step)] = value
    return by_step


def read_cards(game: Game, key: str, cards: Iterable[str]) -> Cards:
    known, others = {*game.cards}, [pack[-1] for pack in game.packs.values()][1:]
    hint = ", ".join(game.kinds) + (f"; or others, like {' or '.join(others)}" if others else "")
    return tuple(_one_of(key, card.translate(_SUITS), known, "card", hint) for card in cards)


def _one_of(key: str, written: str, known: Collection[str], what: str, hint: str = "") -> str:
    word = "-".join(_plain(written).split())
    if word not in known:
        raise BadRecord(
            f"{key}: unknown {what} {quoted(written)}. Use: {hint or ', '.join(known)}."
        )
    return word


def _plain(text: str) -> str:
    return plain_characters(text).lower().replace("center", "centre")
