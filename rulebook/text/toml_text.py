"""From a file's bytes to TOML data, as people really save files, in time linear in their size."""

import re
from typing import Any

import tomli
from requests.utils import guess_json_utf

from rulebook.text.typography import plain_characters, straighten_quotes


class BadRecord(ValueError):
    """A record that cannot be read. The message names the key or the move."""


MOST_BYTES = 1024 * 1024
MOST_MOVES = 20_000
MOST_KEYS = 5000
MOST_LINES = 4 * MOST_MOVES
_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5}|\'\'\'(?:[^']|'(?!''))*+'{0,5}'''
    r"""|"(?:[^"\\\n]|\\.?)*+"?|'[^'\n]*+'?|\#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(r"(?:\.[\w \t-]*+){8}")  # tomli takes quadratic time over these.
_FENCE = re.compile(r"\A(\s*+)```\w*+[ \t]*+(\n.*\n)```\s*+\Z", re.DOTALL)
_LONG_WORD = re.compile(r"(?<!\w)\w{100}")
_SLIPS = {  # By the look of the line, with ‸ where the parser stopped. Others get its own words.
    r'^[^"]*+(?:"[^"]*+"[^"]*+)*+"[^"]*+$': "a quote mark is missing",
    r"^\s*+[\w-]++\s*+‸[^=]*+$|^[\w\s-]++‸[\w\s-]++=": "a key is one word, with = after it",
    r"[=,\[]\s*+‸(?:\w|$)": "a value is missing, or a word has no quote marks round it",
    r'(?:^|")\s*+‸"': "a list needs a comma between its items",
}


def decode(raw: bytes) -> str:
    if len(raw) > MOST_BYTES:
        raise BadRecord("The file is too large: the limit is 1 MiB.")
    try:
        # The first bytes settle it. No library tells Windows-1252 from Mac OS Roman for sure.
        text = raw.decode(guess_json_utf(raw) or "utf-8")
    except UnicodeDecodeError as error:
        line = max(error.object.count(end, 0, error.start) for end in b"\r\n") + 1
        cause = "the file may be in an older encoding, such as ANSI (Windows-1252) or Mac OS Roman"
        raise BadRecord(f"Line {line} is not UTF-8 or UTF-16: {cause}. Save it as UTF-8.") from None
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MOST_LINES:
        raise BadRecord(f"The file has far too many lines: over {MOST_LINES:,}.")
    end = len(text.rstrip("\n\x1a"))  # DOS ends a file with Ctrl-Z.
    return text[:end] + text[end:].replace("\x1a", "")


def parse(text: str) -> dict[str, Any]:
    # Text copied from a page or a message may have no-break spaces, and Markdown's fence round it.
    text = _FENCE.sub(r"\1\2", text.replace("\xa0", " "))
    bare = _STRINGS_AND_COMMENTS.sub("s", text)
    if _DEEP_KEY.search(bare):
        raise BadRecord("The file has a key that is nested too deeply.")
    if word := _LONG_WORD.search(bare):
        raise BadRecord(f"The file has a number or key that is far too long: {word[0][:20]}…")
    _refuse_if_costly(bare)
    try:
        return tomli.loads(text)
    except RecursionError:
        raise BadRecord("The file has a list or table that is nested too deeply.") from None
    except tomli.TOMLDecodeError as error:
        raise BadRecord(_explain(error)) from None


def _refuse_if_costly(bare: str) -> None:
    """Each key, table and item costs tomli time and memory. Our own limits allow far fewer."""
    if sum(map(bare.count, "=[{.")) > MOST_KEYS:
        raise BadRecord(f"The file has far too many keys and brackets: over {MOST_KEYS:,}.")
    if bare.count(",") > 2 * MOST_MOVES:
        raise BadRecord(f"The record’s lists are far too long: the limit is {MOST_MOVES:,} moves.")


def as_plainly_typed(text: str) -> str:
    """The text with plain characters for TOML's own signs. What is in quotes stays as it is."""
    parts, done = [], 0
    text = straighten_quotes(text)
    for kept in _STRINGS_AND_COMMENTS.finditer(text):
        parts += [plain_characters(text[done : kept.start()]), kept[0]]
        done = kept.end()
    return "".join([*parts, plain_characters(text[done:])])


def _explain(error: tomli.TOMLDecodeError) -> str:
    before = error.doc[: min(error.pos, len(error.doc.rstrip()))]
    start, rest = before.rpartition("\n")[2], error.doc[len(before) :].partition("\n")[0]
    slips = (cause for look, cause in _SLIPS.items() if re.search(look, f"{start}‸{rest}"))
    cause = next(slips, error.msg[:1].lower() + error.msg[1:100])
    number, near = before.count("\n") + 1, quoted((start[-29:] + rest).strip())
    return f"Line {number}, near {near}, is not valid TOML: {cause}."


def quoted(text: str) -> str:
    """Short, and safe for a terminal or a log."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:40])
    return f'"{shown}…"' if len(text) > 40 else f'"{shown}"'
