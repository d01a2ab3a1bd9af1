"""Making a page of the site into a file that needs no server."""

from urllib.parse import urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rulebook.views.visit import Export, is_in_the_edition

# A link of this sort is only a way to go, so with nowhere to go it is left out, words and all.
_CONTROLS = "nav a, .actions a, .bar a, a.button, a.back"


def as_file(html: str, url: str, export: Export) -> tuple[str, list[str]]:
    """The page with its links made relative; and what it links to within the edition."""
    page, within = LexborHTMLParser(html), []
    if not export.site:
        for node in page.css("[data-needs-site]"):
            node.remove()
    controls = set(page.css(_CONTROLS))
    for name in ("href", "src", "action"):
        for node in page.css(f"[{name}]"):
            written = node.attrs[name] or ""
            if written.startswith("#") or urlsplit(written).scheme:
                continue
            link = urljoin(url, written)
            if is_in_the_edition(link):
                within.append(link.partition("#")[0])
            if way := export.way_to(link, url):
                node.attrs[name] = way
            elif node in controls:
                node.remove()
            else:
                node.unwrap()
    for node in page.css("[hx-get], [hx-target], [data-demo]"):
        _forget_htmx(node)
    return page.html or "", within


def _forget_htmx(node: LexborNode) -> None:
    for name in node.attributes:
        if name.startswith(("hx-", "data-demo")):
            del node.attrs[name]
