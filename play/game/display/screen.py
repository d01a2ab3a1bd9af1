"""What the page of a game in play shows. Nothing face down comes out of it."""

from dataclasses import dataclass

from play.game.display import commentary
from play.game.display.buttons import Side, side_of
from play.game.display.cast import names_at
from play.game.display.commentary import Headline
from play.sitting.options import Options
from play.sitting.sitting import Sitting
from play.sitting.waiting import goes_on_after, goes_on_by
from rulebook.content.edition import Edition, Passage
from rulebook.content.narration import Names, whose, winners_line
from rulebook.display.layout import Layout, News, bubble, lay_out
from rulebook.display.lines import Quote, Told, quotes_for, tell_with_rule

SETTLE_MS = (400, 1000)  # How long going on is inert at the start of a wait: for one, and for two.


@dataclass(frozen=True)
class Screen:
    goal: str
    target: str
    layout: Layout
    headline: Headline | None
    note: str
    prompt: str
    hint: str
    spoken: list[str]  # All that has just happened, for those who listen.
    judged: bool
    new_rule: bool
    sides: list[Side]
    finish: str
    after: int | None  # The ms until the browser goes on by itself,
    by: str  # and the press that it makes.
    settle: int
    sound: str


@dataclass(frozen=True)
class Story:
    """What stands beside the table."""

    lesson: Passage | None  # The latest rule to have bitten for the first time.
    quotes: list[Quote]
    log: list[Told]


def screen_of(edition: Edition, sitting: Sitting, options: Options) -> Screen:
    game, table, scene = sitting.game, sitting.table, sitting.at.scene
    names, goal = names_at(options, len(table.seats)), game.goal(table)
    told = [tell_with_rule(edition, event, names) for event in scene.events]
    turns = [event.turned_on for event in scene.events if event.turned_on and game.to_spot]
    bubbles = {voice.seat: bubble(edition, voice.verb, voice.verdict) for voice in scene.voices}
    news = News(scene.events, scene.changes, judged=scene.faces, bubbles=bubbles)
    by_hand = options.wait_always and not sitting.live
    after = None if sitting.closed or by_hand else goes_on_after(sitting)
    people = () if sitting.closed else range(1, len(sitting.people) + 1)
    return Screen(
        goal=_goal(edition, sitting, names),
        target=" ".join(goal.cards),
        layout=lay_out(game, table, names, news, nearest=options.seat),
        headline=commentary.headline(edition, sitting, names),
        note=commentary.note(edition, sitting, names, options.hints),
        prompt=commentary.prompt(sitting, names, waits=after is None),
        hint=commentary.hint(edition, sitting, names, options.hints),
        spoken=[each.line.text for each in told]
        + [f"It was {whose(names[t - 1])} turn." for t in turns],
        judged=sitting.judged,
        new_rule=bool(scene.new_rule),
        sides=[side_of(edition, sitting, names, person) for person in people],
        finish=_finish(sitting),
        after=after,
        by=goes_on_by(sitting),
        settle=0
        if after or by_hand or not any(table.faces)
        else SETTLE_MS[len(sitting.people) - 1],
        sound=_sound(sitting),
    )


def story_of(edition: Edition, sitting: Sitting, options: Options) -> Story:
    names, scene = names_at(options, len(sitting.table.seats)), sitting.at.scene
    told = [tell_with_rule(edition, event, names) for event in scene.events]
    taught = scene.new_rule or next(reversed(sitting.tally.taught), "")
    return Story(
        lesson=edition.rules.get(taught),
        quotes=[quote for quote in quotes_for(edition, told) if quote.leanings],
        log=[tell_with_rule(edition, event, names) for event in reversed(sitting.at.log.latest)],
    )


def _goal(edition: Edition, sitting: Sitting, names: Names) -> str:
    if sitting.all_out:
        return "You are watching"
    if winners := sitting.table.winners:
        return f"{winners_line(winners, names, past=True)} Play for places"
    return edition.tell(sitting.game.goal(sitting.table), names).text


def _finish(sitting: Sitting) -> str:
    if not sitting.may_finish:
        return ""
    if not sitting.all_out:
        return "Finish here"
    return "See the places" if sitting.table.winners else "Skip to the end"


def _sound(sitting: Sitting) -> str:
    if sitting.closed:
        return "win" if {*sitting.people} & {*sitting.table.winners} else ""
    if sitting.judged:
        return "call"
    return "flip" if sitting.at.scene.events else ""
