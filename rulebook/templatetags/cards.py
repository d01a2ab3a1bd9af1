"""A game's usual pack is drawn once, at the foot of the page; its others, beside their cards."""

from collections.abc import Iterable

from django import template
from django.utils.safestring import SafeString, mark_safe

from rulebook.content.edition import Edition
from rulebook.content.library import library
from rulebook.content.narration import name_of
from rulebook.display.layout import cameo_of
from rulebook.engine.table import Card

register = template.Library()
register.filter(name_of)
register.filter(cameo_of)
register.simple_tag(Edition.usual_drawings_for)


@register.simple_tag(takes_context=True)
def drawings_for(context: template.Context, cards: Card | Iterable[Card]) -> SafeString:
    """Whole packs, so as to give away no card; and beside the cards, so that a swap brings them."""
    held = {cards} if isinstance(cards, str) else cards
    sent = context.render_context.dicts[0]  # This one lasts for the whole response.
    packs = (pack for edition in library().editions.values() for pack in edition.other_drawings)
    wanted = [pack for pack in packs if pack.name not in sent and not pack.cards.isdisjoint(held)]
    sent.update({pack.name: "sent" for pack in wanted})
    return mark_safe("".join(pack.svg for pack in wanted))
