"""Undoing what a tablet's keyboard, a word processor or a web page does to plain characters."""

import re

_DOUBLE, _SINGLE = "“”„‟″«»＂", "‘’‚‛′＇"
_STRAIGHT = str.maketrans(_DOUBLE + _SINGLE, '"' * len(_DOUBLE) + "'" * len(_SINGLE))
# Not unicodedata.normalize, which takes quadratic time over a run of accents.
_PLAIN = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # Full-width letters and signs.
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([*range(0x2000, 0x200B), 0xA0, 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([*range(0x200B, 0x2010), *range(0x202A, 0x202F), 0xAD, 0x2060, 0xFEFF], ""),
    **dict.fromkeys([0x0B, 0x85, 0x2028, 0x2029], "\n"),
}
_ANY = f"[\"'{_DOUBLE}{_SINGLE}]"
_ONE_TEXT = re.compile(rf"(\s*+[\w-]++\s*+=\s*+){_ANY}(.*){_ANY}(\s*+)")
_AT_AN_EDGE = re.compile(rf"(?:^|[=\[{{,])\s*+{_ANY}|{_ANY}(?=\s*+(?:[=\]}},#]|$))")


def plain_characters(text: str) -> str:
    return text.translate(_PLAIN)


def straighten_quotes(text: str) -> str:
    """Only those that open or close a text: any inside a title, name or caption stay curly."""
    return "\n".join(map(_straighten, text.split("\n")))


def _straighten(line: str) -> str:
    if line == line.translate(_STRAIGHT):
        return line
    if (found := _ONE_TEXT.fullmatch(line)) and '"' not in found[2]:
        return f'{found[1]}"{found[2]}"{found[3]}'
    return _AT_AN_EDGE.sub(lambda edge: edge[0].translate(_STRAIGHT), line)
