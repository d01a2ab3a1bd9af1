"""A game in play."""

from dataclasses import replace
from urllib.parse import urlencode
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from play.display.qr import qr_code
from play.display.screen import GamePage
from play.models import SavedGame
from play.solo.options import BY_TURNS, LIVE, names_for
from play.solo.pressing import NotNow
from play.storage.opening import Sitting, options_json, options_of
from play.views.owning import find_saved, for_visitor
from rulebook.engine.moves import Refused
from rulebook.views.common import from_htmx, whole_number

MOVED_ON = "The game has moved on, so that press did nothing. This is the table now."


@require_http_methods(["GET", "HEAD", "POST"])
@for_visitor
def table(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    saved = find_saved(owner, pk)
    if saved.uploaded:
        return HttpResponseRedirect(saved.get_absolute_url())
    sitting, notice = Sitting.open(saved), ""
    if request.method == "POST":
        if (pace := request.POST.get("pace")) in (BY_TURNS, LIVE):
            sitting.options = replace(sitting.options, pace=pace)
            SavedGame.objects.filter(pk=pk).update(options=options_json(sitting.options))
        elif not (notice := _press(request, sitting)) and not sitting.save():
            sitting, notice = Sitting.open(find_saved(owner, pk)), MOVED_ON
        if not notice and not from_htmx(request):
            return HttpResponseRedirect(saved.get_absolute_url())
    partial = from_htmx(request)
    # Without JavaScript every press loads a page, which must not lose the keyboard's place.
    autofocus = "autofocus" if sitting.saved.position and not partial else ""
    context = GamePage(sitting).context() | {"notice": notice, "autofocus": autofocus}
    response = render(request, "play/table.html#game" if partial else "play/table.html", context)
    response["Vary"] = "HX-Request"
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@for_visitor
def share(request: HttpRequest, owner: str, pk: UUID) -> HttpResponse:
    """The link holds the seed, so only a press, never a plain visit, brings it up."""
    saved = find_saved(owner, pk)
    options = options_of(saved)
    if not options.dealt:
        raise Http404("This game did not begin with a deal, so there is no deal to share.")
    if request.method != "POST":
        return HttpResponseRedirect(saved.get_absolute_url())
    fields = options.fields(saved.game) | {"seed": str(options.seed)}
    link = request.build_absolute_uri(f"/play/?{urlencode(fields)}")
    return render(request, "play/share.html", {"saved": saved, "link": link, "qr": qr_code(link)})


def _press(request: HttpRequest, sitting: Sitting) -> str:
    """Make the move that was sent. Returns why not, if it changed nothing."""
    if request.POST.get("position") != str(sitting.saved.position):
        return MOVED_ON
    ms = whole_number(request.POST.get("ms", "")) if sitting.options.pace == LIVE else None
    try:
        sitting.solo.press(request.POST.get("move", ""), ms)
    except NotNow as error:
        return str(error)
    except Refused as refused:
        return sitting.edition.tell(refused.why, names_for(len(sitting.solo.table.seats))).text
    return ""
