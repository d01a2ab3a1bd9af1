"""What the page of a game in play shows. Nothing face down comes out of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from play.game.display import commentary
from play.game.display.bet import about_the_bet
from play.game.display.buttons import Edge, side_of
from play.game.display.cast import Viewer
from play.game.display.commentary import Headline
from play.sitting.options import Options
from play.sitting.sitting import Sitting
from play.sitting.snapshot import Phase
from play.sitting.step import Onward, onward
from play.timings import PAIR_SETTLE_MS, SETTLE_MS
from rulebook.content.edition import Edition, Passage
from rulebook.content.narration import whose, winners_line
from rulebook.display.layout import Layout, News, bubble, lay_out
from rulebook.display.lines import Quote, Told, quotes_for, tell_with_rule
from rulebook.engine.moves import Events, Verdict


@dataclass(frozen=True)
class Screen:
    phase: Phase
    goal: str
    layout: Layout
    headlines: list[Headline]
    note: str
    prompt: str
    hint: Callable[[], str]  # Most presses show a headline in its place.
    spoken: list[str]  # All that has just happened, for those who listen.
    new_rule: bool
    judged: str  # The first and last moves of the verdict on view, as its address has them.
    sides: list[Edge]
    finish: str
    onward: Onward | None
    settle: int
    sound: str

    def why(self, game_url: str) -> str:
        return self.judged and f"{game_url}why/{self.judged}/"

    @property
    def pair(self) -> bool:
        return len(self.sides) > 1


@dataclass(frozen=True)
class Story:
    """What stands beside the table."""

    verdict: str  # The latest, in a line. Its clauses are the ones that are lit.
    lesson: Passage | None  # The latest rule to have bitten for the first time.
    quotes: list[Quote]
    log: list[Told]


def screen_of(edition: Edition, sitting: Sitting, options: Options, viewer: Viewer) -> Screen:
    game, table, news, names = sitting.game, sitting.table, sitting.at.news, viewer.names
    turns = [event.turned_on for event in news.events if event.turned_on and game.to_spot]
    goes_on = None if options.wait_always and not sitting.live else onward(sitting)
    people = () if sitting.phase is Phase.OVER else range(1, len(viewer.seats) + 1)
    two_wait = len(viewer.seats) > 1 and not goes_on and sitting.worth_a_look
    note = commentary.note(edition, sitting, viewer, options.hints)
    return Screen(
        phase=sitting.phase,
        goal=_goal(edition, sitting, viewer),
        layout=lay_out(game, table, names, _news(edition, sitting), next(iter(viewer.seats), 1)),
        headlines=commentary.headlines(edition, sitting, viewer),
        note=f"{note} {about_the_bet(sitting, viewer, options.hints)}".strip(),
        prompt=commentary.prompt(edition, sitting, viewer, waits=not goes_on),
        hint=partial(commentary.hint, edition, sitting, viewer, options),
        spoken=[edition.tell(event, names) for event in news.events]
        + [f"It was {whose(names[seat - 1])} turn." for seat in turns],
        new_rule=bool(news.new_rule),
        judged=_judged(sitting),
        sides=[side_of(edition, sitting, viewer, person) for person in people],
        finish=_finish(sitting),
        onward=goes_on,
        settle=PAIR_SETTLE_MS if two_wait else SETTLE_MS,
        sound=_sound(sitting, viewer),
    )


def story_of(edition: Edition, sitting: Sitting, viewer: Viewer, hurried: bool = False) -> Story:
    """A `hurried` table cannot be paused, so a verdict stays here after it has gone on."""
    calls = [voice.events for voice in commentary.worth_telling(sitting)]
    if hurried and not calls:
        calls = _last_call(sitting.at.log.latest)
    told = [tell_with_rule(edition, event, viewer.names) for events in calls for event in events]
    since = (event._replace(clauses=()) for event in _in_view(sitting) if event.rulings)
    told += [tell_with_rule(edition, event, viewer.names) for event in since]
    taught = sitting.at.news.new_rule or next(reversed(sitting.tally.taught), "")
    quotes = [quote for quote in quotes_for(edition, told) if quote.lit or quote.leanings]
    if taught and all(quote.rule.id != taught for quote in quotes):
        quotes.append(Quote(edition.rules[taught]))
    return Story(
        verdict=" ".join(edition.tell_briefly(events, viewer.names) for events in calls),
        lesson=edition.rules.get(taught),
        quotes=quotes,
        log=[tell_with_rule(edition, e, viewer.names) for e in reversed(sitting.at.log.latest)],
    )


def _judged(sitting: Sitting) -> str:
    race = sitting.so_far
    return f"{race.step + 1}-{sitting.at.made}" if any(v.events for v in race.voices) else ""


def _last_call(log: Events) -> list[Events]:
    for at, call in reversed(list(enumerate(log))):
        if call.verdict in (Verdict.GOOD, Verdict.WRONG):
            paid = takewhile(lambda e: not (e.verdict or e.turned_on or e.took_up), log[at + 1 :])
            return [(call, *paid)]
    return []


def _in_view(sitting: Sitting) -> Events:
    heard = tuple(event for voice in sitting.so_far.voices for event in voice.events)
    return heard or sitting.at.news.events


def _news(edition: Edition, sitting: Sitting) -> News:
    race = sitting.so_far
    if not race.voices:
        return News(_in_view(sitting))
    changes = [now - was for was, now in zip(race.counts, sitting.table.counts, strict=True)]
    bubbles = {voice.seat: bubble(edition, voice.verb, voice.verdict) for voice in race.voices}
    return News(_in_view(sitting), changes, judged=race.faces, bubbles=bubbles)


def _goal(edition: Edition, sitting: Sitting, viewer: Viewer) -> str:
    if all(sitting.table.seat(seat).out for seat in viewer.seats):
        return "You are watching"
    if winners := sitting.table.winners:
        return f"{winners_line(winners, viewer.names, past=True)} Play for places"
    return edition.tell(sitting.game.goal(sitting.table), viewer.names)


def _finish(sitting: Sitting) -> str:
    if not sitting.may_finish:
        return ""
    if not sitting.all_out:
        return "Finish here"
    return "See the places" if sitting.table.winners else "Skip to the end"


def _sound(sitting: Sitting, viewer: Viewer) -> str:
    if sitting.phase is Phase.OVER:
        return "win" if {*viewer.seats} & {*sitting.table.winners} else ""
    if not sitting.at.news.events:
        return ""
    return "call" if sitting.phase is Phase.VERDICT else "flip"
