"""Where to cut a sheet that nobody has cut: at its numbered rules, and otherwise at paragraphs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from rulebook.content.files import Cut

_NUMBER = re.compile(
    r"(?:\A\s*+|(?<!\s)\s++)"
    r"(?P<label>[*(]*+(?P<word>(?i:rule|law|article|art\.|no\.) *+)?"
    r"(?P<number>[1-9]\d?\d?|[IVXL]{1,7}|[ivx]{1,5})"
    r"(?:st|nd|rd|th|d)?(?:[.):](?!\d)|\t| ?[—–]| --? |(?(word)\b|(?!))))"
)
_WORD = re.compile(r"\S+(?P<ends_line>(?=[^\S\n]*+$))?", re.MULTILINE)
_HANGS = re.compile(r"(?:[,;-]| (?:a|and|by|in|of|the|to))$")
_ITEM = re.compile(r"[-–•]\s|\(?[a-z]\)\s")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
WIDEST_WRAP = 100  # Characters. A longer line is a paragraph.


class _Number(NamedTuple):
    value: int
    at: int
    sure: bool  # A sentence or a paragraph ends before it, so it is no mere start of a line.


def cuts_for(text: str, slug: str) -> list[Cut]:
    """The first run of numbered rules is SLUG-1, SLUG-2 and so on, by the sheet's own numbers."""
    rules, inside = dict[int, str](), set[int]()
    for part, run in enumerate(_runs(text), 1):
        inside |= {number.at for number in run[:-1]}
        name = f"part-{part}-rule" if part > 1 else slug
        rules |= {at: f"{name}-{value}" for value, at, _ in run}
    cuts: list[Cut] = []
    last, count, after_heading = -1, 0, False
    for at, end in pairwise([*sorted({*rules, *_paragraphs(text)}), len(text)]):
        heading = at not in rules and end < len(text) and _is_heading(text[at:end].strip())
        # A rule keeps its further paragraphs, and a heading its further lines.
        goes_on = at not in rules and (after_heading if heading else last in inside)
        if goes_on or not (opens := _opening(text, at, last + 1)):
            continue
        if at in rules:
            cuts.append(Cut(id=rules[at], opens=opens))
        elif heading and not cuts:
            cuts.append(Cut(id="title", opens=opens, set_as="title"))
        elif heading:
            name = f"heading-{sum(cut.set_as == 'heading' for cut in cuts) + 1}"
            cuts.append(Cut(id=name, opens=opens, set_as="heading"))
        else:
            count += 1
            cuts.append(Cut(id=f"paragraph-{count}", opens=opens))
        last, after_heading = at, heading
    return cuts


def _runs(text: str) -> list[list[_Number]]:
    """Numbers that count upwards, in whichever style numbers the most rules."""
    styles: dict[str, list[list[_Number]]] = defaultdict(list)
    for found in _NUMBER.finditer(text):
        before, at = found.start(), found.start("label")
        breaks = text.count("\n", before, at)
        sure = not before or breaks > 1 or _stops(text, before)
        if not (sure or breaks):
            continue
        number = _Number(_value(found["number"]), at, sure)
        runs = styles[f"{found['number'].isdigit()} {'(' in found['label']}"]
        last = runs[-1][-1] if runs else None
        if not last or (number.value == 1 and (sure or last.value > 1)):
            runs.append([number])
        elif number.value == last.value and sure and not last.sure:
            runs[-1][-1] = number
        elif len(runs) > 1 and len(runs[-1]) == 1 and number.value == runs[-2][-1].value + 1:
            runs.pop()  # That 1 began nothing.
            runs[-1].append(number)
        elif 0 < number.value - last.value <= (3 if sure else 1):  # A sheet may skip one.
            runs[-1].append(number)
    counting = ([run for run in runs if len(run) > 1] for runs in styles.values())
    return max(counting, key=lambda runs: sum(map(len, runs)), default=[])


def _value(numeral: str) -> int:
    if numeral.isdigit():
        return int(numeral)
    values = [_ROMAN[letter] for letter in numeral.upper()]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))


def _paragraphs(text: str) -> Iterator[int]:
    lines = list(re.finditer(r"\S(?:.*\S)?", text))
    width = min(WIDEST_WRAP, max((len(line[0]) for line in lines), default=0))
    wrapped = 5 * sum(line[0][0].islower() for line in lines) >= len(lines)
    yield from (line.start() for line in lines[:1])
    carried = False
    for above, line in pairwise(lines):
        stops = _stops(text, above.end())
        full = (wrapped or not stops) and 0.7 * width < len(above[0]) <= WIDEST_WRAP
        apart = text.count("\n", above.end(), line.start()) > 1
        runs_on = not stops and re.match("[a-z0-9]", line[0])
        # A stanza goes on to its full stop, and a list stays with the words that bring it in.
        listed = (carried or above[0][-1] == ":") and _ITEM.match(line[0])
        hangs = listed or (carried and not stops) or _HANGS.search(above[0][-4:])
        if not (carried := bool(runs_on or (not apart and (full or hangs)))):
            yield line.start()


def _stops(text: str, at: int) -> bool:
    """A sentence ends here."""
    return bool(re.search(r"(?<!\bNo)[.!?:][\"”’')*]*$", text[max(0, at - 9) : at]))


def _is_heading(words: str) -> bool:
    return len(words) < 60 and (words == words.upper() or not _stops(words, len(words)))


def _opening(text: str, at: int, since: int) -> str:
    """Three words, or as many more as tell this place from any in the passage before it."""
    for count, word in enumerate(islice(_WORD.finditer(text, at), 60), 1):
        opens = text[at : word.end()]
        if (count > 2 or word["ends_line"] is not None) and text.find(opens, since) == at:
            return opens
    return ""
