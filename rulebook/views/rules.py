"""The rules page: the sheet's words, with our notes, demos, rulings and citations."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from rulebook.display.references import in_words
from rulebook.views.caching import rendered_once
from rulebook.views.common import find_edition
from rulebook.views.visit import address_of


@rendered_once
def rules(request: HttpRequest, game: str) -> HttpResponse:
    edition = find_edition(game)
    address = address_of(request, edition.url)
    context = {
        "edition": edition,
        "address": address,
        "rules": [
            (rule, in_words(edition, address_of(request, rule.url), rule))
            for rule in edition.rules.values()
        ],
        "citation": in_words(edition, address),
    }
    return render(request, "reading/rules.html", context)


@require_safe
def readings(request: HttpRequest, game: str) -> HttpResponse:
    return redirect(f"{find_edition(game).url}#readings")
