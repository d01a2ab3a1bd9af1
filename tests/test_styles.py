"""Every stylesheet keeps to the one scale, and holds nothing that no page uses."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHEETS = [sheet for app in ("rulebook", "play") for sheet in (ROOT / app).rglob("*.css")]
BREAKPOINTS = {"width < 40rem", "width >= 40rem", "width < 64rem", "width >= 64rem"}
BREAKPOINTS |= {"height < 30rem", "height >= 30rem"}
BREAKPOINTS |= {"width >= 0"}  # It only tells which browsers can read the others.


def rules_of(sheet):
    return re.sub(r"/\*.*?\*/", "", sheet.read_text(encoding="utf-8"), flags=re.DOTALL)


@pytest.fixture(params=[s for s in SHEETS if s.name != "scale.css"], ids=lambda sheet: sheet.name)
def css(request):
    return rules_of(request.param)


def test_no_colour_is_loose(css):
    assert re.findall(r":[^;{]*(#[0-9a-f]{3,8}\b|rgba?\(|hsla?\()[^;{]*;", css) == []


def test_type_on_screen_is_sized_from_the_scale(css):
    """Or in proportion to its parent, in a drawing's own units, or in points for paper."""
    assert re.findall(r"font(?:-size)?:[^;]*\d(?:rem|px)[^;]*;", css) == []


def test_there_are_three_breakpoints(css):
    queries = " ".join(re.findall(r"@media([^{]*)", css))
    assert {*re.findall(r"\(([^()]*(?:width|height)[^()]*)\)", queries)} <= BREAKPOINTS


def test_every_class_is_used():
    folders = (ROOT / name for name in ("rulebook", "play", "templates"))
    files = (
        f
        for folder in folders
        for f in folder.rglob("*")
        if f.suffix in (".html", ".py", ".js", ".md")
    )
    words = {*re.findall(r"[\w-]+", " ".join(f.read_text(encoding="utf-8") for f in files))}
    stems = tuple(word for word in words if re.fullmatch(r"[a-z]+-", word))  # As in f"seats-{n}".
    selectors = " ".join(re.findall(r"([^{};]+)\{", " ".join(map(rules_of, SHEETS))))
    classes = {*re.findall(r"\.([a-z][\w-]*)", selectors)}
    assert {name for name in classes - words if not name.startswith(stems)} == set()
