"""System checks: a mistake in the content fails `manage.py check`, and names its file."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from django.core.checks import CheckMessage, Error, Warning
from django.http import Http404
from django.urls import resolve

from rulebook.content.attempts import attempt_at, endings
from rulebook.content.edition import Demo, Edition, Library
from rulebook.content.files import ContentError
from rulebook.content.library import library
from rulebook.content.sheet import parts_of
from rulebook.content.stages import Stage
from rulebook.display.questions import unaskable
from rulebook.engine import GAMES
from rulebook.engine.record import RefusedMove
from rulebook.engine.steps import beats_of, parting_step
from rulebook.engine.table import MOST_SEATS
from rulebook.views.visit import is_in_the_edition, visit

Problem = tuple[Path, str]
# A ruling shares the rules page with these, and with the passages.
PAGE_IDS = ("main", "readings", "rulings", "house-rules", "cite", "every-note")
DEMO_STEPS = range(1, 11)


def check_content(**kwargs: Any) -> list[CheckMessage]:
    for slug, game in GAMES.items():
        if game.chief_call not in game.calls:
            problem = f"{slug} needs at least one call, and must name one as its chief_call."
            return [Error(problem, obj=type(game).__module__, id="rulebook.E001")]
    try:
        content = library()
    except ContentError as error:
        return [Error(error.problem, obj=str(error.path), id="rulebook.E001")]
    editions = content.editions.values()
    problems = [problem for edition in editions for problem in _gaps(edition)]
    # Demos cannot be told with a sentence missing, nor pages drawn with a demo unsound.
    if not any(path.name == "wording.toml" for path, _ in problems):
        problems += [problem for edition in editions for problem in _problems(edition)]
    problems = problems or list(_dead_links(content.links))
    left_out = [*content.left_out.items(), *_dead_links(() if problems else _anchors(content))]
    return [
        *(Error(problem, obj=str(path), id="rulebook.E001") for path, problem in problems),
        *(Warning(why, obj=str(path), id="rulebook.W002") for path, why in left_out),
    ]


def _gaps(edition: Edition) -> Iterator[Problem]:
    """What the engine declares, and the pages need, that the content lacks."""
    for file, problems in (
        ("game.toml", _settings(edition)),
        ("wording.toml", _wording(edition)),
        ("rulings.toml", _rulings(edition)),
    ):
        yield from ((edition.folder / file, problem) for problem in problems)


def _settings(edition: Edition) -> Iterator[str]:
    game, about, sizes = edition.game, edition.about, edition.about.table
    if not about.lesson:
        yield "lesson: name at least one demo."
    for card in sorted({*about.fan} - {*game.kinds}):
        yield f"fan: unknown card {card}."
    if not game.fewest_seats <= sizes.players <= sizes.most_players <= MOST_SEATS:
        yield f"table: the numbers of players must be from {game.fewest_seats} to {MOST_SEATS}."
    if sizes.cards not in sizes.packs:
        yield "table.cards: it must be one of the packs."
    for size in (*sizes.packs, sizes.printed):
        if len(game.pack(size)) != size:
            yield f"table: the engine has no pack of {size} cards."


def _wording(edition: Edition) -> Iterator[str]:
    game, wording = edition.game, edition.wording
    kinds = [*game.event_kinds, *game.refusal_kinds, *game.goal_kinds, *game.advice_kinds]
    kinds += [f"{kind}-caption" for kind in game.advice_kinds]
    kinds += [f"{call}-missed" for call in game.calls if call in game.event_kinds]
    for table, needed, given in (
        ("sentences", kinds, wording.sentences),
        ("verbs", (*game.turns, *game.calls), wording.verbs),
        ("endings", game.endings, wording.endings),
    ):
        yield from (f"{table}.{name}: it has no wording." for name in needed if name not in given)


def _rulings(edition: Edition) -> Iterator[str]:
    game, rulings = edition.game, edition.rulings
    for kind, named in (*game.event_kinds.items(), *game.refusal_kinds.items()):
        yield from (f"unknown ruling {r}, which {kind} names." for r in named if r not in rulings)
    for own in rulings.values():
        if own.clause not in (clause.id for clause in edition.rules[own.rule].clauses):
            yield f"{own.id}: {own.clause} is not a clause of {own.rule}."
    for taken in sorted({*rulings} & {*edition.passages, *edition.clauses, *PAGE_IDS}):
        yield f"{taken}: the rules page already has a place with that id."
    sides = (side for reading in edition.switches.values() for side in reading.sides)
    steps = chain(*(each.steps for each in edition.demos.values()), *(side.steps for side in sides))
    shown = {ruling for step in steps for event in step.events for ruling in event.rulings}
    for ruling in sorted({r for named in game.event_kinds.values() for r in named} - shown):
        yield f"{ruling}: events can name it, but no demo or reading shows it."


def _problems(edition: Edition) -> Iterator[Problem]:
    for rule in edition.rules.values():
        if not rule.demos:
            yield edition.folder / "demos", f"{rule.id} has no demo."
    for demo in edition.demos.values():
        yield from ((demo.path, problem) for problem in _demo_problems(edition, demo))
    lit = {c for demo in edition.demos.values() for beat in _lit(demo) for c in beat}
    for clause in edition.clauses.values():
        if clause.id not in lit:
            yield edition.folder / "demos", f"no demo lights {clause.id}, “{clause.words}”"
    for stage in edition.stages:
        yield from ((stage.path, problem) for problem in _stage_problems(edition, stage))
    for reading in edition.switches.values():
        if reading.passage not in edition.rules[reading.rule].html:
            yield reading.path, f"the passage is not in {reading.rule}, word for word."
        usual, *others = (side.steps for side in reading.sides)
        if any(parting_step(usual, other) is None for other in others):
            yield reading.path, "the two ways never part in this position."


def _captioned(demo: Demo) -> list[tuple[str, ...]]:
    parts = (part for caption in demo.record.captions.values() for part in parts_of(caption))
    return [clauses for clauses, _ in parts if clauses]


def _lit(demo: Demo) -> list[tuple[str, ...]]:
    """The clauses of each beat."""
    beats = (beat for step in demo.steps for beat in beats_of(step))
    return [beat.event.clauses for beat in beats] + _captioned(demo)


def _demo_problems(edition: Edition, demo: Demo) -> Iterator[str]:
    record, rule = demo.record, edition.rules[demo.record.rule]
    try:
        list(record.replay())
    except RefusedMove as refused:
        yield edition.tell_refusal(refused, record)
        return
    own = {clause.id for clause in rule.clauses}
    for unknown in sorted({*chain(*_captioned(demo))} - own):
        yield f"captions: {rule.id} has no clause {unknown}."
    # A ruling in one of the rule's gaps is the rule at work too.
    own |= {ruling.id for ruling in edition.rulings.values() if ruling.rule == rule.id}
    opening, *moves = ([beat.event for beat in beats_of(step)] for step in demo.steps)
    events = chain((event for event in opening if own & {*event.clauses}), *moves)
    beats = [event.clauses + event.rulings for event in events] + _captioned(demo)
    if 2 * (lighting := sum(not own.isdisjoint(beat) for beat in beats)) < len(beats):
        yield f"most of its beats should light {rule.id}, but only {lighting} of {len(beats)} do."
    if len(record.moves) not in DEMO_STEPS:
        yield f"a demo has 1 to 10 steps, not {len(record.moves)}."
    yield from unaskable(record)


def _stage_problems(edition: Edition, stage: Stage) -> Iterator[str]:
    if sum(other.slug == stage.slug for other in edition.stages) > 1 or " " in stage.slug:
        yield "after its number, give the file a name of its own, with no spaces."
    try:
        outcomes = {attempt.outcome for attempt in endings(attempt_at(stage))}
    except RefusedMove as refused:
        yield edition.tell_refusal(refused, stage.record)
        return
    if "won" not in outcomes:
        yield "this stage cannot be won."
    if outcomes == {"won"}:
        yield "this stage cannot be got wrong."


def _anchors(content: Library) -> Iterator[tuple[Path, str]]:
    """Links in the keeper's notes to a place that is no passage, which only its page can tell."""
    passages = {each.url for sheet in content.sheets.values() for each in sheet.passages.values()}
    for sheet in content.added:
        for key, passage in sheet.passages.items():
            note = passage.plain + "".join(part.html for part in passage.parts)
            links = {urljoin(sheet.url, to) for to in re.findall(r'href="((?:/[^"]*)?#.+?)"', note)}
            yield from ((sheet.files[f"notes/{key}.md"], to) for to in links - passages)


def _dead_links(links: Iterable[tuple[Path, str]]) -> Iterator[Problem]:
    @cache
    def page(link: str) -> str:
        return visit(link).text

    for path, link in links:
        address, _, anchor = link.partition("#")
        try:
            # The pages of play may need a database, so they are drawn only to find an anchor.
            names_something = is_in_the_edition(address) and resolve(urlsplit(address).path).kwargs
            html = page(address) if names_something or anchor else ""
        except Http404:
            yield path, f"dead link {link}: there is no such page."
        except ContentError as error:
            yield error.path, error.problem
        else:
            if anchor and f'id="{anchor}"' not in html:
                yield path, f"dead link {link}: that page has no #{anchor}."
