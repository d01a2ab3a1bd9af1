"""What a POST to a game does. Its fields are read here, and nowhere else."""

from dataclasses import replace

from django.http import HttpRequest, QueryDict

from play.game.class_deal import save_with_result
from play.game.display.cast import names_at
from play.sitting.options import LIVE, PACES
from play.sitting.pressing import TOO_LATE, NotNow, Pressed, press
from play.storage.opening import Opened, open_game
from play.storage.quotas import NoRoom
from play.storage.saving import save_options
from play.web.visitor import find_saved, visitor_at
from rulebook.content.library import edition_of
from rulebook.engine.moves import Refused
from rulebook.views.common import whole_number

MOVED_ON = "The game has moved on, so that press did nothing. This is the table now."
DECIDED = "Your game is over, so it stays as you played it."


def act(request: HttpRequest, opened: Opened) -> tuple[Opened, str]:
    """Do what was asked, and save it. Returns the game, and why not if it changed nothing."""
    given = request.POST
    if "pace" in given or "wait" in given:
        return _change_settings(opened, given)
    saved, options, sitting, position = opened
    seat = sitting.people[-1 if given.get("seat") == "2" else 0]
    pressed = Pressed(seat, given.get("move", ""), whole_number(given.get("ms", "")))
    drawn_at = whole_number(given.get("position", ""))
    # A call belongs to its card for as long as the race lasts; any other press, to one position.
    if pressed.verb in sitting.game.calls:
        if drawn_at not in range(opened.race_opened, position + 1):
            return opened, TOO_LATE
    elif drawn_at != position:
        return opened, MOVED_ON
    # Only a skip to the end stores enough to count against a network's address.
    address = visitor_at(request, saved.owner).address if pressed.verb == "finish" else ""
    try:
        change = press(sitting, pressed)
        stored = save_with_result(saved, options, change, address)
    except (NotNow, NoRoom) as error:
        return opened, str(error)
    except Refused as refused:
        names = names_at(options, len(sitting.table.seats))
        return opened, edition_of(saved.game).tell(refused.why, names)
    if not stored:
        return open_game(find_saved(saved.owner, saved.pk)), MOVED_ON
    return opened._replace(sitting=change.sitting, position=position + 1), ""


def _change_settings(opened: Opened, given: QueryDict) -> tuple[Opened, str]:
    saved, options = opened.saved, opened.options
    if opened.sitting.decided:
        return opened, DECIDED
    if (pace := given.get("pace", "")) in PACES:
        options = replace(options, pace=pace)
    if "wait" in given:
        options = replace(options, wait_always=given["wait"] == "always")
    if not save_options(saved, options):
        return _change_settings(open_game(find_saved(saved.owner, saved.pk)), given)
    sitting = replace(opened.sitting, live=options.pace == LIVE)
    return opened._replace(options=options, sitting=sitting), ""
