"""Every file of an export: whatever can be reached from the home page, and its sources."""

import json
import re
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from requests.utils import guess_json_utf
from selectolax.lexbor import LexborHTMLParser

from rulebook.content.library import library
from rulebook.export.sources import sources
from rulebook.views.visit import CHECKSUMS, Export, file_for, is_in_the_edition, visit

# A link of this sort is only a way to go, so with nowhere to go it is left out, words and all.
_CONTROLS = "nav a, .actions a, .bar a, a.button, a.back"


def files_of(export: Export) -> Iterator[tuple[str, bytes]]:
    # A folder cannot redirect, so the story is also at the address that may have been cited.
    waiting = deque(["/", *(f"/history/{game}/" for game in library().editions)])
    met = {*map(file_for, waiting), CHECKSUMS}
    while waiting:
        url = waiting.popleft()
        content, links = _fetch(url, export)
        yield file_for(url), content
        if url.startswith("/demos/") and "?" in url:
            yield _framed_beat(url, export)
        for link in dict.fromkeys(links):
            if (file := file_for(link)) not in met and not re.match(r"/embed/.*\?", link):
                met.add(file)
                waiting.append(link)
    for name, content in sources():
        yield f"source/{name}", content


def _framed_beat(url: str, export: Export) -> tuple[str, bytes]:
    """Drawing every beat a second time, for a frame with no script, would add 10 MB."""
    file = file_for(framed := url.replace("/demos/", "/embed/", 1))
    ways = {"beat": Path(file).name, "own_page": export.way_to(url, framed)}
    return file, render_to_string("exports/framed_beat.html", ways).encode()


def _fetch(url: str, export: Export) -> tuple[bytes, list[str]]:
    if url.startswith(settings.STATIC_URL):
        content = Path(str(finders.find(url.removeprefix(settings.STATIC_URL)))).read_bytes()
        named = re.findall(r"url\(([\w/.-]+)\)", content.decode()) if url.endswith(".css") else []
        return content, [urljoin(url, name) for name in named]
    response = visit(url, export)
    if response.status_code == 301:
        response = visit(response["Location"], export)
    if response.status_code != 200:
        raise RuntimeError(f"{url} answered {response.status_code}.")
    if url.endswith(".txt"):  # A plain host names no encoding, so the file must. See source/.
        text = response.content.decode(guess_json_utf(response.content) or "utf-8")
        return text.encode("utf-8-sig"), []
    if not file_for(url).endswith(".html"):
        return response.content, []
    return _as_file(response.text, url, export)


def _as_file(html: str, url: str, export: Export) -> tuple[bytes, list[str]]:
    """The page with its links made relative; and what it links to within the edition."""
    one_beat = urlsplit(url).query  # There are hundreds, so each is kept small.
    if one_beat:
        html = re.sub(r"\n\s+", "\n", html)
    else:
        charset = '<meta charset="utf-8">'
        html = html.replace(charset, charset + render_to_string("exports/own_folder.html"), 1)
    page = LexborHTMLParser(html)
    within = _relink(page, url, export)
    for drawing in page.css(".drawings symbol") if one_beat else ():
        if f'href="#{drawing.id}"' not in html:  # No script brings another card to such a page.
            drawing.remove()
    for script in page.css("#beats"):
        beats = {}
        for address, beat in json.loads(script.text()).items():
            _relink(part := LexborHTMLParser(beat), url, export)
            beats[export.way_to(address, url)] = part.css(".beat")[0].html
        script.inner_html = json.dumps(beats).replace("</", "<\\/")
    return (page.html or "").encode(), within


def _relink(page: LexborHTMLParser, url: str, export: Export) -> list[str]:
    within = []
    if not export.site:
        for node in page.css("[data-needs-site]"):
            node.remove()
    controls, path = set(page.css(_CONTROLS)), urlsplit(url).path
    for name in ("href", "src", "action"):
        for node in page.css(f"[{name}]"):
            written = node.attrs[name] or url
            if written.startswith("#") or urlsplit(written).scheme:
                continue
            needed, way = _follow(written, path, export)
            if needed:
                within.append(needed)
            if way:
                node.attrs[name] = way
            elif node in controls:
                node.remove()
            else:
                node.unwrap()
    for node in page.css("[hx-get], [hx-target]"):
        for name in node.attributes:
            if name.startswith("hx-"):
                del node.attrs[name]
    return within


@lru_cache(maxsize=20_000)  # A demo's beats have most of their links in common.
def _follow(written: str, path: str, export: Export) -> tuple[str, str]:
    """The page of the edition that a link needs, if any; and what to write in its place."""
    link = urljoin(path, written)
    return link.partition("#")[0] if is_in_the_edition(link) else "", export.way_to(link, path)
