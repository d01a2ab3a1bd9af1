"""The demos: their list, a step of one, and its record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rulebook.content.edition import Edition
from rulebook.display.demos import show_demo
from rulebook.display.stepper import Link, Stepper
from rulebook.views.caching import rendered_once
from rulebook.views.common import find, find_edition, play_url, toml_response, workbench_url
from rulebook.views.stepping import on_view, render_step, step_number, take_over_url


@rendered_once
def demos(request: HttpRequest, game: str) -> HttpResponse:
    return render(request, "reading/demos.html", {"edition": find_edition(game)})


@rendered_once
def demo(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    edition = find_edition(game)
    found = find(edition.demos, slug, "demo")
    number = step_number(request, len(found.record.moves))
    if not isinstance(number, int):
        return number
    rule, onward = edition.rules[found.record.rule], _onward(edition, slug)
    shown = show_demo(edition, found, number, request.GET.get("answer", ""))
    stepper = Stepper(
        edition,
        number,
        last=len(found.record.moves),
        shown=shown,
        ending="That is the end of this demo.",
        onward=[onward, Link(f"Back to rule {rule.number}", rule.url)],
        caption=found.record.captions.get(number, ""),
        what_if=[Link("What if…?", workbench_url(on_view(found.record, number, shown)))],
        take_over=take_over_url(edition, shown, demo=slug, step=str(number)),
    )
    return render_step(request, "stepper/demo.html", stepper, demo=found, rule=rule, onward=onward)


@rendered_once
def demo_record(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    found = find(find_edition(game).demos, slug, "demo")
    return toml_response(found.path.read_bytes(), found.slug)


def _onward(edition: Edition, slug: str) -> Link:
    slugs = list(edition.demos)
    if not (later := slugs[slugs.index(slug) + 1 :]):
        return Link(f"Play {edition.name}", play_url(edition))
    this, following = edition.demos[slug], edition.demos[later[0]]
    what = "Next demo" if following.record.rule == this.record.rule else "Next rule"
    return Link(f"{what}: {following.record.title}", following.url)
