"""A sheet's scans, as a page or a TEI file points at them."""

from typing import NamedTuple

from django.urls import reverse

from rulebook.content.edition import Edition
from rulebook.content.scans import as_jpeg


class Scan(NamedTuple):
    label: str
    small: str
    large: str
    width: int  # Of the small one.
    height: int


def shown_scans(edition: Edition) -> list[Scan]:
    pictures, scans = edition.scans.pictures, []
    for number, path in enumerate(pictures, 1):
        small, large = (reverse("scan", args=[edition.slug, number, s]) for s in ("small", "large"))
        _, width, height = as_jpeg(path, "small")
        scans.append(Scan(f"Scan {number} of {len(pictures)}", small, large, width, height))
    return scans
