"""The workbench that an address describes."""

from dataclasses import replace
from random import Random

from django.http import QueryDict

from play.bots.names import BOT_NAMES
from play.workbench.bench import Bench
from play.workbench.deeds import usual_table
from rulebook.content.edition import Edition
from rulebook.engine.address import read_address
from rulebook.views.common import whole_number


def bench_from(edition: Edition, given: QueryDict) -> tuple[Bench, list[str]]:
    game, sizes = edition.game, edition.about.table
    usual = usual_table(game, sizes.players, sizes.cards, Random(0))
    laid, problems = read_address(usual, dict(given.lists()))
    if "seat" not in given and not laid.names:
        laid = replace(laid, names=BOT_NAMES[: len(laid.start.seats)])
    return Bench(laid, whole_number(given.get("step", ""))), problems
