"""What each press does. One race, under either of two clocks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from math import inf
from typing import NamedTuple

from play.bots import decisions
from play.bots.decisions import Shout
from play.bots.levels import VISITOR_MS
from play.bots.race import Made, run_race, turn_card
from play.bots.simulation import MOST_TURNS, play_out
from play.solo import log
from play.solo.coaching import teach
from play.solo.sitting import VISITOR, Change, Sitting, advance, why_closed
from play.solo.snapshot import Race, Scene
from play.solo.tally import Tally
from rulebook.engine.moves import Move, Refused, Verdict
from rulebook.engine.record import MOST_MOVES


class NotNow(Exception):
    """A press that the page does not offer at this moment. The message is for the visitor."""


class _Done(NamedTuple):
    moves: Sequence[Made]
    scene: Scene
    tally: Tally


def press(sitting: Sitting, verb: str, ms: int | None = None) -> Change:
    """Raises `NotNow` or `Refused`. `ms` is a measured delay."""
    _check(sitting, verb)
    if verb == "finish":
        done = _Done(_skip(sitting), Scene(), sitting.tally)
    elif sitting.judged:
        stay = sitting.at.scene.again or sitting.table.turn == VISITOR
        done = _Done((), Scene(), sitting.tally) if stay else _turn(sitting, verb)
    elif verb in sitting.game.calls:
        done = _call(sitting, verb, ms)
    else:
        done = _let_pass(sitting, verb)
    return Change(_after(sitting, done, finished=verb == "finish"), done.moves)


def _check(sitting: Sitting, verb: str) -> None:
    game = sitting.game
    if sitting.closed:
        raise NotNow("This game is over.")
    if verb == "finish":
        if not sitting.may_finish:
            raise NotNow("You can skip to the end once someone has won, or you are out.")
    elif verb not in ("next", *game.turns, *game.calls):
        raise NotNow("There is no such move in this game.")
    elif sitting.judged and verb != "next":
        raise NotNow("Those cards have been judged. Press Continue.")
    elif verb == "next" and sitting.go_on != "next":
        raise NotNow("It is your turn. Press Turn.")
    elif verb in game.turns:
        if sitting.table.turn != VISITOR:
            raise NotNow("It is not your turn. Press Next card.")
        if why := game.refusal(sitting.table, Move(VISITOR, verb)):
            raise Refused(why)


def _after(sitting: Sitting, done: _Done, finished: bool) -> Sitting:
    game, before, at = sitting.game, sitting.table, advance(sitting.at, done.moves)
    closed = why_closed(game, at)
    if finished and not closed:
        closed = "finish" if at.table.winners else "limit"
    written, said = log.write(game, at.log, done.moves, bool(closed))
    cards = sum(made.move.verb in game.turns for made in done.moves)
    scene = replace(
        done.scene,
        events=log.in_the_open(game, (event for made in done.moves for event in made.events)),
        changes=at.table.changes_since(before),
        first_winner=bool(at.table.winners and not before.winners),
    )
    tally, scene = teach(replace(done.tally, cards=done.tally.cards + cards), scene, said, at.table)
    if finished:  # What was skipped is not shown.
        scene = Scene()
    return replace(sitting, at=replace(at, log=written, scene=scene), tally=tally, closed=closed)


def _let_pass(sitting: Sitting, verb: str) -> _Done:
    missed = sitting.game.call_to_make(sitting.table, VISITOR)
    newly = bool(missed) and missed != sitting.at.scene.race.missed
    moves, scene, tally = _race(sitting, sitting.bot_shouts())
    if not moves:
        moves, scene, tally = _turn(sitting, verb)
    scene = replace(scene, race=replace(scene.race, missed=missed))
    return _Done(moves, scene, replace(tally, missed=tally.missed + newly))


def _call(sitting: Sitting, call: str, ms: int | None) -> _Done:
    game, shown, blind = sitting.game, sitting.table, sitting.tally.blind
    delay = inf if blind else VISITOR_MS if ms is None else ms
    moves, scene, tally = _race(sitting, [Shout(delay, VISITOR, call), *sitting.bot_shouts()])
    judged = game.judge(shown, VISITOR, call)
    stood = any(made.move.seat == VISITOR for made in moves)
    race = replace(scene.race, blind=blind, timed=ms is not None)
    if judged.verdict is Verdict.GOOD and not stood:
        # The quicker caller is the one who was right, not one who spoke first by mistake.
        right = (m.move.seat for m in moves if m.move.verb == call and m.verdict is Verdict.GOOD)
        rivals = sum(bool(game.good_calls(shown, seat)) for seat in sitting.bots)
        odds = (1 - sitting.level.chance_to_beat(VISITOR_MS, len(shown.seats))) ** rivals
        race = replace(race, beaten_by=next(right, moves[0].move.seat), chance_first=odds)
    return _Done(moves, replace(scene, race=race), tally.after_call(judged, stood))


def _race(sitting: Sitting, shouts: list[Shout]) -> _Done:
    game, shown = sitting.game, sitting.table
    moves = list(run_race(game, shown, shouts))
    tables = [shown, *(made.table for made in moves)]
    delays = tuple((s.seat, round(s.delay_ms)) for s in sorted(shouts) if s.delay_ms != inf)
    again = any(game.opens_race(before, after) for before, after in pairwise(tables))
    return _Done(moves, Scene(faces=shown.faces, again=again, race=Race(delays)), sitting.tally)


def _turn(sitting: Sitting, verb: str) -> _Done:
    game, table, dice = sitting.game, sitting.table, sitting.dice("card")
    if verb == "next":
        move = decisions.next_card(game, table, sitting.level, sitting.bots, dice)
    else:
        move = Move(VISITOR, verb)
    moves = list(turn_card(game, table, move, dice))
    if not moves[-1].verdict:
        return _Done(moves, Scene(), sitting.tally)
    faces = list(table.faces)  # An announcement is judged at once, like a call.
    faces[move.seat] = next(event.cards[0] for event in moves[-1].events if event.turned_on)
    return _Done(moves, Scene(faces=tuple(faces)), sitting.tally)


def _skip(sitting: Sitting) -> list[Made]:
    """The bots play on to the first winner."""
    game, at = sitting.game, sitting.at
    rest = play_out(game, at.table, sitting.level, sitting.bots, sitting.dice("finish"))
    moves: list[Made] = []
    for made in islice(rest, min(MOST_TURNS, MOST_MOVES - at.made)):
        if at.table.winners or why_closed(game, at):
            break
        at = advance(at, [made])
        moves.append(made)
    return moves
