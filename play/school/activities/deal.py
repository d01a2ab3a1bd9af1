"""A class's deal is an ordinary saved game, whose result game/class_deal.py saves.

It stores `began` once the game is made, and `deal`: outcome, won, good, missed and mistaken.
It stores `late` if the game reached a result while the deal was not asked: then that never counts.
"""

from contextlib import suppress
from dataclasses import replace

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from play.game.forms import SetUpForm
from play.game.starting import begin
from play.models import Pupil, SavedGame
from play.models.classes import PUBLIC_DEAL, Answers
from play.school.lesson import GAME, Activity, Context, PupilLine
from play.storage.quotas import NoRoom
from play.web.visitor import visitor_at
from rulebook.content.library import edition_of
from rulebook.views.errors import problem


class Deal(Activity):
    def take(self, request: HttpRequest, pupil: Pupil, due: str) -> HttpResponse:
        """Begin it, or go back to it. Nobody gets a second go."""
        if request.POST.get("question") != "deal":
            return super().take(request, pupil, due)
        form = SetUpForm(edition_of(GAME), {"seed": str(pupil.room.deal)})
        if not {"began", "deal"} & pupil.given().keys() and form.is_valid():
            public = pupil.room.deal == PUBLIC_DEAL  # A class's own number is never shown.
            options = replace(form.options(), dealt=public, shared=public)
            try:  # The other half of a doubled press may have begun it.
                with suppress(IntegrityError), transaction.atomic():
                    saved = begin(visitor_at(request, pupil.owner), form.edition, options, None)
                    SavedGame.objects.filter(pk=saved.pk).update(pupil=pupil)
                    pupil.keep_answer(self.slug, "began", True)
            except NoRoom as error:
                return problem(request, 429, "No room for a game", str(error))
        return redirect(SavedGame.objects.filter(pupil=pupil).first() or pupil.room)

    def is_over_for(self, pupil: Pupil, answers: Answers) -> bool:
        deleted = "began" in answers and not hasattr(pupil, "game")
        return deleted or "deal" in answers or "late" in answers

    def material(self) -> Context:
        return {"game": edition_of(GAME)}

    def part(self, answers: Answers) -> Context:
        return answers.get("deal") or {"outcome": _no_result(answers)}

    def results(self, answers: list[Answers], lines: list[PupilLine]) -> Context:
        return {"won": sum(each["deal"]["won"] for each in answers if "deal" in each)}

    def columns(self, answers: Answers) -> Context:
        deal = self.part(answers)
        calls = {f"{kind.title()} calls": deal.get(kind) for kind in ("good", "missed", "mistaken")}
        return {"Deal": deal["outcome"], **calls}


DEAL = Deal("deal", "Same deal", "Everyone plays the same deal", ("deal",))


def _no_result(answers: Answers) -> str:
    if "late" in answers:
        return "finished too late"
    if "began" not in answers:
        return ""
    return "not finished" if answers["game"] else "game deleted"
