"""Playing on from a step of a demo or a review, or from the workbench."""

from contextlib import suppress
from dataclasses import replace
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from play.bots.levels import GENTLE
from play.game.display.cast import without_friends
from play.game.forms import TakeOverForm
from play.game.laid import Laid
from play.game.starting import begin
from play.sitting.sitting import sit_down
from play.storage.opening import open_game, whole_record
from play.storage.quotas import NoRoom
from play.web.visitor import find_saved, once_of, visitor_at
from rulebook.content.edition import Edition
from rulebook.content.narration import names_in, winners_line
from rulebook.display.layout import lay_out
from rulebook.display.questions import ask, on_view
from rulebook.engine.moves import Move
from rulebook.engine.reader import read_move
from rulebook.engine.record import Record
from rulebook.engine.steps import steps_of
from rulebook.engine.table import Table
from rulebook.text.toml_text import BadRecord
from rulebook.views.common import find, whole_number
from rulebook.views.links import tell

SOURCES = ("demo", "review", "table")
SOURCE_FIELDS = (*SOURCES, "step", "answer", "then")


def take_over(
    request: HttpRequest, owner: str, edition: Edition, given: QueryDict, start: bool
) -> HttpResponse:
    if "table" in given:
        bench, problems = Laid.read(edition, QueryDict(given.get("table")))
        laid, asked = bench.so_far, 0
        for problem in problems:
            tell(request, problem)
    else:
        laid, asked = laid_table(owner, edition, given)
    # Any cards still to be dealt are dealt first, so that the page shows the table to be played.
    table, names = sit_down(laid, GENTLE, seed=0).sitting.table, names_in(laid)
    seats = {} if table.ending else {seat: names[seat - 1] for seat in table.playing}
    form = TakeOverForm(edition, given, seats, usual=asked or 1)
    error = "" if seats else "This game is over, so there is nothing left to play."
    if start and form.is_valid():
        try:
            return redirect(
                begin(visitor_at(request, owner), edition, form.options(), laid, once_of(request))
            )
        except NoRoom as no_room:
            error = str(no_room)
    context = {
        "edition": edition,
        "form": form if seats else None,
        "error": error,
        "won": f"{winners_line(table.winners, names, past=True)} The rest are playing for places."
        if table.winners and seats
        else "",
        "layout": lay_out(edition.game, table, names),
        "source": {name: given[name] for name in SOURCE_FIELDS if name in given},
    }
    return render(request, "game/set_up.html", context)


def laid_table(owner: str, edition: Edition, given: QueryDict) -> tuple[Record, int]:
    """The game as far as the table that was on view, and the seat that was being asked, if any."""
    if "demo" in given:
        record = find(edition.demos, given.get("demo", ""), "demo").record
    else:
        record = _closed_game(owner, edition, given.get("review", ""))
    step = whole_number(given.get("step", "")) or 0
    *_, last = steps_of(replace(record, moves=record.moves[:step]))
    if then := given.get("then"):
        moves = (*record.moves[:step], _tried(edition, last.table, then))
        return replace(on_view(record, step, None, ""), moves=moves), 0
    question = ask(edition, record, step, last.table)
    laid = on_view(record, step, question, given.get("answer", ""))
    return laid, question.seat if question else 0


def _tried(edition: Edition, table: Table, line: str) -> Move:
    """The move that a review's second try made in place of the game's own."""
    with suppress(BadRecord):
        move = read_move(edition.game, line, 0)
        if not edition.game.refusal(table, move):
            return move
    raise Http404("That move cannot be made at this table.")


def _closed_game(owner: str, edition: Edition, number: str) -> Record:
    try:
        saved = find_saved(owner, UUID(number))
    except ValueError:
        raise Http404("That is not the number of a saved game.") from None
    if not saved.closed or saved.game != edition.slug:
        raise Http404("There is no such finished game to play on from.")
    options = open_game(saved).options  # It says so, if the game cannot replay.
    record = whole_record(saved)
    # Friends gave their names to their table. What is made from here may outlast it.
    return replace(record, names=without_friends(options)) if options.company else record
