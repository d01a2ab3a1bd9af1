"""The docs' examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from rulebook.engine import GAMES
from rulebook.engine.reader import read_record

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


@pytest.mark.parametrize(("page", "winner"), [("records.md", 2), ("editing.md", 1)])
def test_the_example_record_ends_in_a_good_snap(page, winner):
    (example,) = re.findall(r"```toml\n(format.*?)```", PAGES[ROOT / "docs" / page], re.DOTALL)
    *_, (_, events) = read_record(example.encode()).replay()
    assert (events[0].kind, events[0].seat) == ("snap", winner)


def test_the_table_of_readings_is_the_engines():
    listed = re.findall(r"\| (\w+) \| `(.+)` \| `(.+)`, `(.+)` \|", PAGES[ROOT / "docs/records.md"])
    assert listed == [
        (slug.title(), name, *values)
        for slug, game in GAMES.items()
        for name, values in game.readings.items()
    ]


def test_no_link_is_dead():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\((?!/)([^)#]+)#?([^)]*)\)", text):
            target = (path.parent / file).resolve()
            assert target.exists(), (path, file)
            headings = re.findall(r"^#+ (.*)", PAGES.get(target, "").lower(), re.MULTILINE)
            assert not anchor or anchor.replace("-", " ") in headings, (path, anchor)
