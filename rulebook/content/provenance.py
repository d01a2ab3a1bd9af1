"""Every sentence that depends on whether there are scans, and whether the text was checked."""

import re
from collections.abc import Mapping

from django.utils.text import get_text_list

from rulebook.content.scans import Scans

_UNTIL = re.compile(r" ?\[until (\w+) is checked: ([^\]]*)\]")


def provenance(scans: Scans) -> str:
    """What a citation must say of the text."""
    opening = "From a transcription by an unknown hand"
    if scans.checked_by:
        evidence = f"Checked by: {scans.checked_by}. Scan: {scans.credit}."
        return f"{opening}, checked against a scan. {evidence}"
    if scans.pictures:
        return f"{opening}, not checked against the scan that the editors hold."
    return f"{opening}, not checked against an original: the editors hold no scan."


def fill_in(text: str, scans: Mapping[str, Scans]) -> str:
    """[scans], [checked] and [until snap is checked: …]. The keys of `scans` are games."""
    held = [game for game in scans if scans[game].pictures]
    checked = [game for game in scans if scans[game].checked_by]

    def for_these(some: list[str]) -> str:
        these = get_text_list([game.title() for game in some], "and")
        others = get_text_list([game.title() for game in scans if game not in some], "or")
        return f"for {these}, but not for {others}." if others else f"for {these}."

    if held:
        text = text.replace("[scans]", f"We hold scans of the printed sheet {for_these(held)}")
    if checked:
        done = f"Our copy has been checked against a scan {for_these(checked)}"
        text = text.replace("[checked]", done)
    text = text.replace("[scans]", "We hold no original and no scan.")
    text = text.replace("[checked]", "Neither transcription has been checked against an original.")
    return _UNTIL.sub(lambda found: "" if found[1] in checked else f" {found[2]}", text)
