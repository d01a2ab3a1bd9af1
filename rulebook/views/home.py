"""The home page, and its table: moments of a short record, and the verdict on each answer."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.content.edition import Edition
from rulebook.content.library import library
from rulebook.content.narration import names_in
from rulebook.display.buttons import Button, go_button
from rulebook.display.layout import lay_out
from rulebook.display.lines import Quote, quotes_for
from rulebook.display.panes import pane
from rulebook.display.questions import what_call
from rulebook.engine.moves import Move
from rulebook.engine.record import Record
from rulebook.engine.steps import steps_of
from rulebook.views.common import play_url
from rulebook.views.visit import Export, export_of, in_the_edition


@in_the_edition
@require_safe
@never_cache  # Its form starts a game, so it holds a token.
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", showcase(export_of(request)))


def showcase(export: Export | None) -> dict[str, Any]:
    for edition in library().editions.values():
        if record := edition.showcase:
            last = go_button(edition, "", "Play", "a whole game")._replace(url=play_url(edition))
            if export and not export.site:
                last = last._replace(label="Read", means="all the rules", url=edition.url)
            return {"shown": edition, "scenes": list(_scenes(edition, record, last))}
    return {}


def _scenes(edition: Edition, record: Record, last: Button) -> Iterator[dict[str, Any]]:
    """Three for each of the record's questions: asked, called, and passed over. Then `last`."""
    game, names = edition.game, names_in(record)
    tables = [step.table for at, step in enumerate(steps_of(record)) if at in record.questions]
    first = None
    for number, table in enumerate(tables, 1):
        question = what_call(edition, table, names, Move(1, ""))
        choice, layout, here = question.choices[0], lay_out(game, table, names), f"try-{number}"
        call = choice.button._replace(url=f"#{here}-call")
        nothing = go_button(edition, "", "Nothing", "to call")._replace(url=f"#{here}-nothing")
        says = f"Would you call “{call.label}” now?"
        called = pane(edition, choice.steps[-1], names)
        first = first or Quote(called.lines[0].rules[0])  # This table's own would tell the answer.
        yield _scene(here, [call, nothing], layout=layout, says=says, quote=first, asks=True)

        onward = go_button(edition, "", "Next")._replace(url=f"#try-{number + 1}")
        bar = [choice.button._replace(inert=True), last if number == len(tables) else onward]
        says = called.lines[0].text
        quote = quotes_for(edition, [told for told in called.lines if told.clauses])[0]
        yield _scene(
            f"{here}-call", bar, layout=called.layout, says=says, right=choice.right, quote=quote
        )
        quote = quotes_for(edition, called.lines[:1])[0]  # No card has moved.
        missed = f"Missed! You could call “{call.label}”"
        says = missed if choice.right else "Right: a call would be wrong."
        yield _scene(
            f"{here}-nothing", bar, layout=layout, says=says, right=not choice.right, quote=quote
        )


def _scene(name: str, bar: list[Button], **shown: object) -> dict[str, Any]:
    """All the scenes are on one page, where no id may stand twice."""
    return {"id": name, "buttons": [b._replace(id=f"{name}-{b.id}") for b in bar], **shown}
