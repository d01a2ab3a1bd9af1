"""A demo: a step of it, the same for another page to show, and its record."""

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import escape
from django.views.decorators.clickjacking import xframe_options_exempt

from rulebook.content.edition import Edition
from rulebook.display.beats import Scene, scenes_of
from rulebook.display.questions import ask, on_view
from rulebook.display.stepper import Link, Stepper
from rulebook.views.caching import rendered_once
from rulebook.views.common import find, find_edition, play_url, toml_response, workbench_url
from rulebook.views.stepping import render_step, step_number, take_over
from rulebook.views.visit import address_of

FRAME = 'width="100%" height="720" loading="lazy"'


@rendered_once
def demo(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    return _step(request, find_edition(game), slug, framed=False)


@xframe_options_exempt
@csp_replace({"frame-ancestors": None})
@rendered_once
def embed(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    return _step(request, find_edition(game), slug, framed=True)


@rendered_once
def demo_record(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    found = find(find_edition(game).demos, slug, "demo")
    return toml_response(found.path.read_bytes(), found.slug)


def _step(request: HttpRequest, edition: Edition, slug: str, framed: bool) -> HttpResponse:
    demo = find(edition.demos, slug, "demo")
    number = step_number(request, len(demo.record.moves))
    if not isinstance(number, int):
        return number
    scenes = scenes_of(edition, demo.slug)

    def from_here(scene: Scene) -> list[Link]:
        step, _, answer, _ = scene.at
        question = ask(edition, demo.record, step, demo.steps[step].table)
        what_if = Link("What if…?", workbench_url(on_view(demo.record, step, question, answer)))
        own_page = [Link("Own page", demo.url + scene.at.query)] if framed else []
        return [what_if, *take_over(edition, scene, demo=demo.slug, step=str(step)), *own_page]

    rule = edition.rules[demo.record.rule]
    back = Link(f"Back to rule {rule.number}", rule.url)
    onward = [] if framed else [_onward(edition, slug), back]
    ending = "That is the end of this demo."
    stepper = Stepper(edition, scenes, len(demo.record.moves), ending, onward, from_here)
    address = address_of(request, reverse("embed", args=[edition.slug, demo.slug]))
    title = escape(f"{edition.name}, rule {rule.number}: {demo.record.title}")
    snippet = address and f'<iframe src="{address}" title="{title}" {FRAME}></iframe>'
    context = {"demo": demo, "rule": rule, "framed": framed, "snippet": snippet}
    return render_step(request, "stepper/demo.html", stepper, number, **context)


def _onward(edition: Edition, slug: str) -> Link:
    slugs = list(edition.demos)
    if not (later := slugs[slugs.index(slug) + 1 :]):
        return Link(f"Play {edition.name}", play_url(edition))
    this, following = edition.demos[slug], edition.demos[later[0]]
    what = "Next demo" if following.record.rule == this.record.rule else "Next rule"
    return Link(f"{what}: {following.record.title}", following.url)
