"""Most of a game's page is the same from one move to the next, so each part is rendered once."""

from collections.abc import Hashable
from functools import lru_cache

from django.conf import settings
from django.template import Library
from django.template.loader import render_to_string

register = Library()


@register.simple_tag
def include_once(template: str, **context: Hashable) -> str:
    """As `{% include ... only %}`, but remembering the HTML for the same values."""
    render = _render.__wrapped__ if settings.DEBUG else _render  # Templates may change in DEBUG.
    return render(template, **context)


@lru_cache(maxsize=4096)
def _render(template: str, **context: Hashable) -> str:
    return render_to_string(template, context)
