"""A race to speak, as the people at the table take part in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from play.bots.decisions import Shout
from play.bots.levels import VISITOR_MS
from play.bots.race import Made, run_race
from play.sitting.calls import Call, Outcome
from play.sitting.sitting import Sitting
from play.sitting.snapshot import Scene, Voice
from rulebook.engine.moves import Verdict
from rulebook.engine.table import Seats

LAST_MS = 10**10  # Longer than any delay that can be sent.


class Press(NamedTuple):
    seat: int
    verb: str
    ms: int | None = None  # From the painting of the card, if that was measured.


class Happened(NamedTuple):
    moves: Sequence[Made]
    scene: Scene


def race(sitting: Sitting, presses: Sequence[Press], bots_too: bool = True) -> Happened:
    """People's calls, in the order of their touches, against the bots'. There may be none."""
    game, shown = sitting.game, sitting.table
    shouts = [_shout(sitting, press, order) for order, press in enumerate(presses)]
    shouts = sorted([*shouts, *(sitting.bot_shouts() if bots_too else ())])
    moves = list(run_race(game, shown, shouts))
    if not moves:
        return Happened((), Scene())
    played = {made.move.seat: made for made in moves}
    timed = {press.seat: press.ms for press in presses}
    voices = tuple(
        Voice(
            seat,
            verb,
            played[seat].verdict if seat in played else None,
            timed.get(seat, round(delay)) if sitting.live else None,
        )
        for delay, seat, verb in shouts
    )
    calls = tuple(
        filter(None, (_count(sitting, press, played.get(press.seat)) for press in presses))
    )
    tables = [shown, *(made.table for made in moves)]
    again = any(game.opens_race(before, after) for before, after in pairwise(tables))
    # Whoever was busy calling must not lose a good call that is still there.
    again |= bool(presses) and any(game.good_calls(tables[-1], seat) for seat in sitting.people)
    rivals = sum(bool(game.good_calls(shown, bot)) for bot in sitting.bots)
    scene = Scene(
        headline=min(moves, key=lambda made: _interest(made, sitting.people)).events,
        faces=shown.faces,
        voices=voices,
        calls=calls,
        unmade=tuple(
            Call(sitting.at.made, seat, verb, Outcome.BEATEN)
            for seat in sitting.people
            if seat not in timed
            for verb in game.good_calls(shown, seat)
        ),
        spoke_last=any(sitting.tally.form(press.seat).blind for press in presses),
        chance_first=(1 - sitting.level.chance_to_beat(VISITOR_MS, len(shown.seats))) ** rivals,
        again=again,
    )
    return Happened(moves, scene)


def late_call(sitting: Sitting, press: Press) -> Happened | None:
    """A right call on cards that were just judged. Only a clock or a rival person hurries one."""
    scene = sitting.at.scene
    call = next((c for c in scene.unmade if (c.seat, c.verb) == (press.seat, press.verb)), None)
    if not call or not (sitting.live or len(sitting.people) > 1):
        return None
    if not sitting.closed and press.verb in sitting.game.good_calls(sitting.table, press.seat):
        return race(sitting, [press], bots_too=False)
    beaten = replace(
        scene,
        voices=(*scene.voices, Voice(press.seat, press.verb, None, press.ms)),
        calls=(call._replace(ms=press.ms),),
        unmade=tuple(other for other in scene.unmade if other.seat != press.seat),
        missed=(),
    )
    return Happened((), beaten)


def _shout(sitting: Sitting, press: Press, order: int) -> Shout:
    delay = VISITOR_MS if press.ms is None else press.ms
    held_back = LAST_MS if sitting.tally.form(press.seat).blind else 0
    return Shout(delay + held_back + order / 10, press.seat, press.verb)


def _count(sitting: Sitting, press: Press, made: Made | None) -> Call | None:
    """A call that is merely late, or from someone who may not call, counts neither way."""
    if made and made.verdict is Verdict.GOOD:
        outcome = Outcome.GOOD
    elif press.verb in sitting.game.good_calls(sitting.table, press.seat):
        outcome = Outcome.BEATEN
    elif made and made.events[0].false_call:
        outcome = Outcome.MISTAKEN
    else:
        return None
    return Call(sitting.at.made, press.seat, press.verb, outcome, press.ms)


def _interest(made: Made, people: Seats) -> tuple[bool, bool, bool]:
    """Least first: a call that counted, then a person's, then a good one."""
    ignored = made.verdict is Verdict.IGNORED and not made.events[0].false_call
    return ignored, made.move.seat not in people, made.verdict is not Verdict.GOOD
