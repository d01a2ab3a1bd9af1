"""The end of a solo game: why it went as it did, any star, and the one thing to do next."""

from typing import NamedTuple

from play.bots.levels import EVEN, LADDER, LEVELS, Level
from play.game.display.cast import names_at
from play.game.display.coach import Cause, why_of
from play.game.display.moments import tell_turning_point
from play.game.display.result import End
from play.game.ladder import Ladder, climbs
from play.models import SavedGame
from play.storage.opening import Opened
from play.storage.reviewing import highlights_of
from rulebook.content.edition import Edition
from rulebook.content.ruleset import Ruleset


class Coach(NamedTuple):
    why: str
    star: str  # The opponent whose star this game earned.
    # The next step starts a game with these `fields`, or else goes to `url`, within the review.
    label: str = ""  # Nothing, for the same again.
    note: str = ""
    fields: dict[str, str] | None = None
    url: str = ""


def coach_of(edition: Edition, opened: Opened, end: End, ladder: Ladder) -> Coach:
    """`ladder` has any star that this game earned."""
    saved, options, sitting, _ = opened
    names, level = names_at(options, len(sitting.table.seats)), LEVELS[options.level]
    # `saved` is as it was before the last press.
    highlights = highlights_of(SavedGame.objects.get(pk=saved.pk), sitting)
    why = why_of(sitting, names, highlights)
    coach = Coach(why.line, level.who if end.won and climbs(options) else "")
    offered = "", next(iter(edition.game.packs), ""), level.seating(saved.game).faces
    book = Ruleset.of(edition, sitting.table.readings, options.faces).book
    own_pack = book or options.faces not in offered

    def play(other: Level, label: str, note: str = "", **more: str) -> Coach:
        """By the same rules, at the other's own table."""
        theirs = ("bots",) if own_pack else ("bots", "faces")
        fields = {name: value for name, value in end.again.items() if name not in theirs}
        seating = other.seating(saved.game)
        habit = other.habit if own_pack and seating.faces else seating.habit
        note = note or f"{other.who} {habit[0].lower()}{habit[1:]}"
        return coach._replace(label=label, note=note, fields=fields | {"level": other.name} | more)

    if end.won and options.dealt and level.name != EVEN:
        hints = "auto" if options.hints else end.again["hints"]
        if not climbs(options):
            note = "You had hints. Win with none to earn the star."
            return play(level, "Play with no hints", note, hints=hints)
        other = ladder.next or LEVELS[EVEN]
        return play(other, f"Next: play {other.who}", hints=hints)
    if why.outpaced_by > 1 and level in LADDER and not level.patient:
        below = reversed(LADDER[: LADDER.index(level)])
        wanted_ms = level.usual_ms * why.outpaced_by
        other = next(each for each in below if each.patient or each.usual_ms >= wanted_ms)
        note = "" if other.patient else f"{other.who} is slower: nearer your speed."
        return play(other, f"Play {other.who}", note)
    if why.cause not in (None, Cause.LUCK) and highlights.turning_points:
        worst = tell_turning_point(edition, highlights.turning_points[0], names)
        note = f"Your worst moment cost {worst.cost}."
        return coach._replace(label="Try that moment again", note=note, url=worst.again)
    return coach
