"""Stores `began` once the game is made, and `deal`: outcome, won, good, missed and mistaken."""

from django.http import HttpRequest, HttpResponse

from play.models import Pupil
from play.school.lesson import GAME, Activity, Context, Line
from play.school.register import Answers
from play.school.views.deal import play_the_deal
from rulebook.content.library import edition_of


class Deal(Activity):
    def take(self, request: HttpRequest, pupil: Pupil, due: str) -> HttpResponse:
        if request.POST.get("question") == "deal":
            return play_the_deal(request, pupil)
        return super().take(request, pupil, due)

    def material(self) -> Context:
        return {"game": edition_of(GAME)}

    def part(self, answers: Answers) -> Context:
        return answers.get("deal") or {"began": "began" in answers}

    def results(self, answers: list[Answers], lines: list[Line]) -> Context:
        return {"won": sum(each["deal"]["won"] for each in answers if "deal" in each)}

    def columns(self, answers: Answers) -> Context:
        deal = answers.get("deal", {})
        calls = {f"{kind.title()} calls": deal.get(kind) for kind in ("good", "missed", "mistaken")}
        return {"Deal": deal.get("outcome", "not finished" if "began" in answers else ""), **calls}


DEAL = Deal("deal", "Same deal", "Everyone plays the same deal", ("deal",))
