"""Our rendered Markdown, marked up again as TEI."""

from collections.abc import Callable
from html.parser import HTMLParser

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

WayTo = Callable[[str], str]  # From a link to its target, which is "" if it has none.

# Any other element gives only its text.
_ELEMENTS = {
    "p": "p",
    "em": 'hi rend="italic"',
    "strong": 'hi rend="bold"',
    "abbr": "abbr",
    "blockquote": "quote",
    "ul": 'list rend="bulleted"',
    "ol": 'list rend="numbered"',
    "li": "item",
    "table": "table",
    "tr": "row",
    "th": 'cell role="label"',
    "td": "cell",
}


class _Converter(HTMLParser):
    def __init__(self, way_to: WayTo) -> None:
        super().__init__()
        self.way_to = way_to
        self.written: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "a":
            target = self._target(dict(attrs))
            self.written.append(format_html('<ref target="{}">', target) if target else "<ref>")
        elif tag in _ELEMENTS:
            self.written.append(f"<{_ELEMENTS[tag]}>")

    def handle_endtag(self, tag: str) -> None:
        if tag == "a":
            self.written.append("</ref>")
        elif tag in _ELEMENTS:
            self.written.append(f"</{_ELEMENTS[tag].split()[0]}>")

    def handle_data(self, data: str) -> None:
        self.written.append(escape(data))

    def _target(self, link: dict[str, str | None]) -> str:
        href = link.get("href") or ""
        if "cite" in (link.get("class") or "").split():
            return f"#source-{href.partition('#')[2]}"
        return self.way_to(href)


def tei_prose(html: str, way_to: WayTo) -> SafeString:
    """Citations point into the file's own bibliography."""
    converter = _Converter(way_to)
    converter.feed(html)
    converter.close()
    return mark_safe("".join(converter.written))
