"""How yours differs; and one book's way beside the sheet."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rulebook.content.edition import Edition
from rulebook.content.library import library
from rulebook.content.ruleset import FACES, WAY, Ruleset, labels_of, values_in
from rulebook.display.ways import difference, nearest, table_for
from rulebook.engine.address import query_of
from rulebook.views.caching import rendered_once
from rulebook.views.common import find, find_edition, play_url
from rulebook.views.forms import RulesetForm
from rulebook.views.links import name_unknown


@rendered_once
def yours(request: HttpRequest, game: str) -> HttpResponse:
    edition = _with_ways(game)
    questions = edition.about.questions
    name_unknown(request, questions)
    form = RulesetForm(edition, {name: request.GET.get(name) for name in questions})
    for name, scene in questions.items():
        form.fields[name].help_text = scene
        if name == FACES:
            form.fields[name].label = "Which cards do you use?"
    context: dict[str, Any] = {
        "edition": edition,
        "form": form,
        "questions": [(form[n], n != FACES and table_for(edition, n)) for n in questions],
        "one_of_each": [pack[-1] for pack in edition.game.packs.values()],
    }
    if form.is_valid() and questions.keys() & request.GET.keys():
        ruleset = form.ruleset
        answers = [(name, ruleset.values[name]) for name in questions]
        context |= _beside_the_sheet(ruleset, ruleset.fields) | {
            "nearest": nearest(ruleset),
            "as_the_sheet": not ruleset.changes,
            "link": request.build_absolute_uri(f"?{query_of(answers)}"),
        }
    else:
        house = edition.house_rules.values()
        context["differences"] = [difference(edition, each, *each.sides[1:]) for each in house]
    context["shown"] = [each.switch.name for each in context["differences"]]
    return render(request, "reading/ways.html", context)


@rendered_once
def way(request: HttpRequest, game: str, slug: str) -> HttpResponse:
    edition = _with_ways(game)
    book, points = find(edition.ways, slug, "way"), edition.about.points
    copies = library().copies_of(book)
    name_unknown(request, ())
    context = _beside_the_sheet(Ruleset.of(edition, book.values), {WAY: slug}) | {
        "edition": edition,
        "book": book,
        "copies": copies,
        "beside": [
            (rule, copy, passage)
            for copy in copies
            for passage in copy.passages.values()
            for rule in {rule.id for rule in passage.beside.values()}
        ],
        "said": [
            (label, point, labels_of(edition, name)[point.value] if point.ours else "")
            for name, label in points.items()
            if (point := book.points.get(name))
        ],
        "fixed": [
            label.lower() for name, label in points.items() if name not in values_in(edition.game)
        ],
        "silent": [label.lower() for name, label in points.items() if name not in book.points],
    }
    return render(request, "reading/ways.html", context)


def _with_ways(game: str) -> Edition:
    edition = find_edition(game)
    if not edition.ways:
        raise Http404(f"We know of no other book that gives {edition.name}.")
    return edition


def _beside_the_sheet(ruleset: Ruleset, fields: dict[str, str]) -> dict[str, Any]:
    """`fields` name the ruleset in the links."""
    edition = ruleset.edition
    changes = sorted(ruleset.changes, key=lambda each: [*edition.about.points].index(each[0].name))
    return {
        "differences": [difference(edition, *each) for each in changes],
        "pack": edition.about.faces.get(ruleset.fields.get(FACES, "")),
        "play": play_url(edition, **fields),
        "print": reverse("print", args=[edition.slug], query=fields | {"want": "rules"}),
    }
