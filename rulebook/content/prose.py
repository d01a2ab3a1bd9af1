"""Markdown to safe HTML, with citations ([@cassell]) and our rulings ([ed:silence])."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import markdown
import nh3
from django.utils.html import escape, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list
from markdown.extensions.tables import TableExtension

from rulebook.content.edition import Ruling
from rulebook.content.files import ContentError, Source
from rulebook.content.scans import Scans

_OURS = '<abbr class="ed" title="Our ruling, not the sheet’s words">ed.</abbr>'
_UNTIL = re.compile(r" ?\[until (\w+) is (checked|scanned): ([^\]]*)\]")
_CITATION = re.compile(r'\s*<a class="cite[^>]*>.*?</a>')
_CELL = re.compile(r"<t[hd](?: [^>]*)?>(.*?)</t[hd]>", re.DOTALL)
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
        self.sources = {source.id: source for source in sources}
        self.links: list[tuple[Path, str]] = []
        self._markdown = markdown.Markdown(
            extensions=[TableExtension(use_align_attribute=True), "toc", "smarty"]
        )

    def render(self, text: str, path: Path, rulings: Mapping[str, Ruling] = {}) -> SafeString:
        text = _fill_in(text, self.scans)
        text = re.sub(r"\[ed:([^\]]*)\]", lambda found: _quote(rulings, found[1], path), text)
        text = re.sub(r"\[@([^\]]*)\]", lambda found: self._cite(found[1], path), text)
        text = text.replace("[ed.] ", "[ed.]\N{NO-BREAK SPACE}")  # It stays with what it marks.
        html = _CLEANER.clean(self._markdown.reset().convert(text.replace("[ed.]", _OURS)))
        self.links += [(path, to) for to in re.findall(r'href="(?!https?://)([^"]*)"', html)]
        return mark_safe(_tables(html))

    def _cite(self, key: str, path: Path) -> str:
        if key not in self.sources:
            raise ContentError(path, f"the citation [@{key}] has no source in bibliography.toml.")
        number, source = list(self.sources).index(key) + 1, self.sources[key]
        kind = "cite partial" if source.partly_seen else "cite"
        title = f"Source {number}. {source.how_seen}."
        return f'<a class="{kind}" href="/sources/#{key}" title="{title}">&#91;{number}&#93;</a>'


class KeepersProse:
    """Plain Markdown: no mark of ours, and no HTML. Inside the site, it can link to `pages`."""

    def __init__(self, pages: Collection[str]) -> None:
        self.pages, self.dead = pages, list[str]()
        self._markdown = markdown.Markdown(extensions=["tables", "fenced_code", "sane_lists"])
        self._markdown.preprocessors.deregister("html_block")
        for name in ("html", "image_link", "image_reference", "short_image_ref"):
            self._markdown.inlinePatterns.deregister(name)
        self._cleaner = nh3.Cleaner(attribute_filter=self._kept, link_rel=None)

    def render(self, text: str) -> SafeString:
        """Afterwards, `dead` has the links that were left as words."""
        self.dead = []
        html = re.sub(r"(</?h)[1-6]>", r"\g<1>4>", self._markdown.reset().convert(text))
        return mark_safe(_tables(self._cleaner.clean(html)))

    def _kept(self, tag: str, attribute: str, value: str) -> str | None:
        outside = re.match(r"https?://[^/\s\[\]]+(/|$)|#", value)
        if attribute != "href" or outside or value.partition("#")[0] in self.pages:
            return value
        self.dead.append(value)
        return None


def _quote(rulings: Mapping[str, Ruling], key: str, path: Path) -> str:
    if not (ruling := rulings.get(key)):
        raise ContentError(path, f"unknown ruling [ed:{key}]: it is not in rulings.toml.")
    return f'<span class="ours"><a href="{ruling.url}">{_OURS}</a> {escape(ruling.says)}</span>'


def _fill_in(text: str, scans: Mapping[str, Scans]) -> str:
    """[scans], [checked] and [until snap is checked: …], or scanned. `scans` is by game."""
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
    games = {"checked": checked, "scanned": held}
    return _UNTIL.sub(lambda found: "" if found[1] in games[found[2]] else f" {found[3]}", text)


def _tables(html: str) -> str:
    return re.sub(r"(?s)<table>.*?</table>", lambda found: _table(found[0]), html)


def _table(html: str) -> str:
    """Labelled, so that a phone can show each row as a short list."""
    head, *rows = (_CELL.findall(row) for row in html.split("<tr>")[1:])
    labels = [strip_tags(_CITATION.sub("", cell)).replace('"', "&quot;") for cell in head]
    heads = "".join(f'<th scope="col">{cell}</th>' for cell in head)
    body = "".join(f"<tr>{''.join(map(_cell, range(len(row)), row, labels))}</tr>" for row in rows)
    # If it is still too wide it scrolls by itself, and the keyboard can reach it.
    return (
        '<div class="scroll stacks" tabindex="0">'
        f"<table><thead><tr>{heads}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _cell(column: int, html: str, label: str) -> str:
    if column == 0:
        return f'<th scope="row">{html}</th>'
    blank = ' class="blank"' if html in ("", "–") else ""
    return f'<td data-label="{label}"{blank}><span>{html}</span></td>'
