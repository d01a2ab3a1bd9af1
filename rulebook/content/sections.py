"""Taking rendered prose apart: into its sections, or down to its bare words."""

import re
from html import unescape
from typing import NamedTuple

from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe

from rulebook.content.tables import CITATION


class Section(NamedTuple):
    id: str
    heading: SafeString
    html: SafeString


def sections_of(html: SafeString) -> list[Section]:
    """Whatever stands before the first heading is a section with no id."""
    before, *rest = re.split(r'<h2 id="([^"]*)">(.*?)</h2>', html)
    found = [("", "", before), *zip(rest[::3], rest[1::3], rest[2::3], strict=True)]
    return [Section(i, mark_safe(h), mark_safe(text)) for i, h, text in found if h or text.strip()]


def bare_words(html: str) -> str:
    html = re.sub(r'<td[^>]* class="blank">.*?</td>', "", CITATION.sub("", html))
    html = re.sub(r"</t[hd]>", " · ", html).replace("</p>", " ")
    html = re.sub(r'<abbr class="ed".*?</abbr>', "[ed.]", html)
    return " ".join(unescape(strip_tags(html)).split())
