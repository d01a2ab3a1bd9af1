"""The stepper's side of HTTP, for every page that has one."""

import re
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import get_template
from django.utils.cache import patch_cache_control, patch_vary_headers

from rulebook.content.edition import Edition
from rulebook.display.beats import Scene
from rulebook.display.stepper import Link, Stepper
from rulebook.views.caching import kept_for_path
from rulebook.views.common import from_htmx, play_url, whole_number
from rulebook.views.links import name_bad_numbers, name_unknown
from rulebook.views.visit import export_of


def step_number(request: HttpRequest, last: int) -> int | HttpResponse:
    """The step asked for; or, if there is no such step, the way to the nearest one."""
    name_bad_numbers(request, "step", "beat")
    name_unknown(request, ("step", "beat", "answer"))
    asked = request.GET.get("step", "")
    if not (asked.isascii() and asked.isdecimal()):
        return 0
    number = whole_number(asked)
    if number is not None and number <= last:
        return number
    return HttpResponseRedirect(f"{request.path}?step={last}")


def render_step(
    request: HttpRequest, template: str, stepper: Stepper, number: int, **context: Any
) -> HttpResponse:
    """The beat asked for; and the others, so that stepping to them needs no request."""
    asked, partial = request.GET, from_htmx(request)
    shown = stepper.find(number, whole_number(asked.get("beat", "")), asked.get("answer", ""))
    context |= {"stepper": stepper, "edition": stepper.edition, "here": request.path}
    # An export's pages would each hold them all, so its script goes to the first page for them.
    if not (export_of(request) and asked):
        context["beats"] = kept_for_path(request, lambda: _beats(stepper, context))
    context |= stepper.around(shown, request.path)
    if rule := context.get("rule"):
        context["back"] = f"{stepper.edition.name}, rule {rule.number}"
    # Without JavaScript every step loads a page, which must not lose the keyboard's place.
    context["autofocus"] = "autofocus" if "step" in asked and not partial else ""
    response = render(request, "stepper/stepper.html" if partial else template, context)
    patch_vary_headers(response, ["HX-Request"])
    if partial:  # Back must never find a bare fragment under the page's address.
        patch_cache_control(response, no_store=True)
    return response


def _beats(stepper: Stepper, context: dict[str, Any]) -> dict[str, str]:
    if not (stepper.whole or stepper.scenes[1:]):  # The one on view, which leaving will replace.
        return {}
    beat, here = get_template("stepper/beat.html"), context["here"]
    return {
        here + scene.at.query: re.sub(
            r"\n\s+", "\n", beat.render(context | stepper.around(scene, here))
        )
        for scene in stepper.scenes
    }


def take_over(edition: Edition, scene: Scene, **source: str) -> list[Link]:
    """The way to play on from the table on view, if there is a game to play."""
    answer = {"answer": scene.at.answer} if scene.at.answer else {}
    link = Link("Play on from here", play_url(edition, **source, **answer))
    return [link] if scene.playable else []
