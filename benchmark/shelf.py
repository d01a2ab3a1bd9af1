"""A copy with fifty added sheets, against one with two or none. Every sheet is made up."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from django.core.management import call_command
from django.test import override_settings

from benchmark.pages import in_process
from benchmark.report import Row, Time, compare
from rulebook.content.library import library
from tests.support.player import Player
from tests.support.server import serving

SHEETS, RULES, WORDS_A_RULE = 50, 25, 80
PAGES = {
    "the home page": "/",
    "Snap's rules": "/rules/snap/",
    "an added sheet's rules": "/rules/made-up-1/",
    "a search for a common word": "/search/?q=card",
    "a search for a rare word": "/search/?q=Wearbetter",
}


def measure(data: Path) -> Iterator[Row | Time]:
    none, two, fifty = (_shelf(data / str(sheets), sheets) for sheets in (0, 2, SHEETS))
    name = "starting with 50 sheets, against none"
    yield compare(name, 2, partial(_start, fifty), partial(_start, none), 3)
    first, usual = (_get(folder, "/search/?q=deal", times=1) for folder in (fifty, two))
    yield Time("the first search, with 50 sheets", first, f"{usual * 1000:,.0f} ms with 2")
    for page, path in PAGES.items():
        name = f"{page} with 50 sheets, against 2"
        yield compare(name, 1.25, partial(_get, fifty, path), partial(_get, two, path), 15)


def _shelf(data: Path, sheets: int) -> Path:
    """Words drawn from our own sheets, so that a search finds them in every one."""
    words = re.findall("[a-z]+", " ".join(each.text for each in library().editions.values()))
    data.mkdir(parents=True)
    with override_settings(DATA_DIR=data), (data / "said.txt").open("w") as said:
        for number in range(1, sheets + 1):
            draw = partial(Random(number).choices, words, k=WORDS_A_RULE)
            typed = data / "typed.txt"
            typed.write_text("".join(f"{n + 1}. {' '.join(draw())}.\n\n" for n in range(RULES)))
            call_command("add-sheet", typed, name=f"Made up {number}", stdout=said)
            folder = data / "sheets" / f"made-up-{number}"
            about = folder / "sheet.toml"
            beside = about.read_text().replace("# beside =", "beside =")
            about.write_text(beside + 'rule = "snap-5"\n')
            for rule in (1, 2):
                (folder / "notes" / f"{folder.name}-{rule}.md").write_text(" ".join(draw()))
    return data


def _start(data: Path) -> float:
    began = perf_counter()
    with serving(data):
        return perf_counter() - began


def _get(data: Path, path: str, times: int = 9) -> float:
    with override_settings(DATA_DIR=data):
        library()
        answers = [Player(in_process).ask(path) for _ in range(times)]
    if any(answer.status != 200 for answer in answers):
        raise RuntimeError("A request failed, so its time would mean nothing.")
    return median(answer.seconds for answer in answers)
