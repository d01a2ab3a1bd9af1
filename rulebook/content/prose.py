"""Markdown to safe HTML, with citations ([@cassell]) and our rulings ([ed:silence])."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import markdown
import nh3
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown.extensions.tables import TableExtension

from rulebook.content.edition import Ruling
from rulebook.content.files import ContentError, Source
from rulebook.content.provenance import fill_in
from rulebook.content.scans import Scans
from rulebook.content.tables import label_tables

_OURS = '<abbr class="ed" title="Our ruling, not the sheet’s words">ed.</abbr>'
_CLEANER = nh3.Cleaner(
    attributes={"a": {"href", "title"}, "abbr": {"title"}, "h2": {"id"}, "h3": {"id"}},
    allowed_classes={"a": {"cite", "partial"}, "abbr": {"ed"}, "span": {"ours"}},
    tags=nh3.ALLOWED_TAGS - {"img"},
    link_rel=None,
)


class Prose:
    """Renders an edition's Markdown, and notes each internal link for the checks to follow."""

    def __init__(self, sources: Sequence[Source], scans: Mapping[str, Scans]) -> None:
        self.scans = scans
        self.sources = {source.id: (n, source) for n, source in enumerate(sources, 1)}
        self.links: list[tuple[Path, str]] = []
        self._markdown = markdown.Markdown(
            extensions=[TableExtension(use_align_attribute=True), "toc", "smarty"]
        )

    def render(self, text: str, path: Path, rulings: Iterable[Ruling] = ()) -> SafeString:
        known = {ruling.id: ruling for ruling in rulings}
        text = fill_in(text, self.scans)
        text = re.sub(r"\[ed:([^\]]*)\]", lambda found: _quote(known, found[1], path), text)
        text = re.sub(r"\[@([^\]]*)\]", lambda found: self._cite(found[1], path), text)
        html = _CLEANER.clean(self._markdown.reset().convert(text.replace("[ed.]", _OURS)))
        self.links += [(path, to) for to in re.findall(r'href="(?!https?://)([^"]*)"', html)]
        return mark_safe(label_tables(html))

    def _cite(self, key: str, path: Path) -> str:
        if key not in self.sources:
            raise ContentError(path, f"the citation [@{key}] has no source in bibliography.toml.")
        number, source = self.sources[key]
        kind = "cite partial" if source.partly_seen else "cite"
        title = f"Source {number}. {source.how_seen}."
        return f'<a class="{kind}" href="/sources/#{key}" title="{title}">&#91;{number}&#93;</a>'


def _quote(rulings: Mapping[str, Ruling], key: str, path: Path) -> str:
    if not (ruling := rulings.get(key)):
        raise ContentError(path, f"unknown ruling [ed:{key}]: it is not in rulings.toml.")
    return f'<span class="ours"><a href="{ruling.url}">{_OURS}</a> {escape(ruling.says)}</span>'
