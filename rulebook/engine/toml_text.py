"""From a file's bytes to TOML data, as people really save files, in time linear in their size."""

import codecs
import re
import tomllib
from typing import Any

from rulebook.engine.record import MOST_BYTES


class BadRecord(ValueError):
    """A record that cannot be read. The message names the key or the move."""


_STRINGS_AND_COMMENTS = re.compile(
    r'''"""(?:[^"\\]|\\.?|"(?!""))*+"{0,5}|\'\'\'(?:[^']|'(?!''))*+'{0,5}'''
    r"""|"(?:[^"\\\n]|\\.?)*+"?|'[^'\n]*+'?|\#[^\n]*+""",
    re.DOTALL,
)
_DEEP_KEY = re.compile(r"(?:\.[\w \t-]*+){8}")  # tomllib takes quadratic time over these.
_FENCE = re.compile(r"\A(\s*+)```\w*+[ \t]*+(\n.*\n)```\s*+\Z", re.DOTALL)
_LONG_WORD = re.compile(r"(?<!\w)\w{100}")


def decode(raw: bytes) -> str:
    if len(raw) > MOST_BYTES:
        raise BadRecord("The record is too large: the limit is 1 MiB.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in raw[:2]:
        encoding = "utf-16-le" if raw[0] else "utf-16-be"
    else:
        encoding = "utf-8"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise BadRecord(f"Line {line} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str) -> dict[str, Any]:
    # Text copied from a page or a message may have no-break spaces, and Markdown's fence round it.
    text = _FENCE.sub(r"\1\2", text.replace("\xa0", " "))
    bare = _STRINGS_AND_COMMENTS.sub("s", text)
    if _DEEP_KEY.search(bare):
        raise BadRecord("The record has a key that is nested too deeply.")
    if word := _LONG_WORD.search(bare):
        raise BadRecord(f"The record has a number or key that is far too long: {word[0][:20]}…")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise BadRecord("The record has a list or table that is nested too deeply.") from None
    except ValueError as error:
        curly = re.search("[“”‘’]", bare)
        advice = ' Use straight quotes ("), not curly ones.' if curly else ""
        raise BadRecord(f"The record is not valid TOML: {str(error)[:200]}.{advice}") from None
