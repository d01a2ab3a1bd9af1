"""Marking up a Markdown table, so that a phone can show each row as a short list."""

import re

from django.utils.html import strip_tags

CITATION = re.compile(r'\s*<a class="cite[^>]*>.*?</a>')
_CELL = re.compile(r"<t[hd]>(.*?)</t[hd]>", re.DOTALL)


def label_tables(html: str) -> str:
    return re.sub(r"<table>.*?</table>", lambda found: _table(found[0]), html, flags=re.DOTALL)


def _table(html: str) -> str:
    head, *rows = (_CELL.findall(row) for row in html.split("<tr>")[1:])
    labels = [strip_tags(CITATION.sub("", cell)).replace('"', "&quot;") for cell in head]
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
