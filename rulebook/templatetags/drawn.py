"""Not drawing again what has not changed. After a press, most of a table is as it was."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def drawn(context: template.Context, name: str, **values: Hashable) -> SafeString:
    """As `{% include name with values only %}`. The values are frozen, so the result is kept."""
    assert context.template
    return _draw(context.template.engine.get_template(name), **values)


@lru_cache(maxsize=4096)
def _draw(part: template.Template, **values: Hashable) -> SafeString:
    return part.render(template.Context(values, use_l10n=False))
