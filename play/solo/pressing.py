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
from play.solo.calls import Call, Outcome, outcome_of
from play.solo.coaching import teach
from play.solo.sitting import Change, Sitting, advance, why_closed
from play.solo.snapshot import Race, Scene
from play.solo.tally import Tally
from rulebook.engine.moves import Move, Refused, Verdict
from rulebook.engine.record import MOST_MOVES


class NotNow(Exception):
    """A press that the page does not offer at this moment. The message is for the visitor."""


class _Done(NamedTuple):
    moves: Sequence[Made]
    scene: Scene
    call: Call | None = None


def press(sitting: Sitting, verb: str, ms: int | None = None) -> Change:
    """Raises `NotNow` or `Refused`. `ms` is a measured delay."""
    if late := _just_beaten(sitting, verb, ms):
        return late
    _check(sitting, verb)
    if verb == "finish":
        done = _Done(_skip(sitting), Scene())
    elif sitting.judged:
        stay = sitting.at.scene.again or sitting.table.turn == sitting.seat
        done = _Done((), Scene()) if stay else _turn(sitting, verb)
    elif verb in sitting.game.calls:
        done = _call(sitting, verb, ms)
    else:
        done = _let_pass(sitting, verb)
    return Change(_after(sitting, done, verb), done.moves, [done.call] if done.call else [])


def _just_beaten(sitting: Sitting, verb: str, ms: int | None) -> Change | None:
    """Against the clock, a right call just after a bot's is a race lost, and not a miss."""
    scene = sitting.at.scene
    missed = scene.race.missed_call
    if ms is None or not (sitting.judged and missed and missed.verb == verb):
        return None
    first = next(event.seat for event in scene.events if event.verdict)
    race = Race(scene.race.delays, timed=True, beaten_by=first)
    at = replace(sitting.at, scene=replace(scene, race=race))
    return Change(replace(sitting, at=at), (), [missed._replace(outcome=Outcome.BEATEN)])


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
        if sitting.table.turn != sitting.seat:
            raise NotNow("It is not your turn. Press Next card.")
        if why := game.refusal(sitting.table, Move(sitting.seat, verb)):
            raise Refused(why)


def _after(sitting: Sitting, done: _Done, verb: str) -> Sitting:
    game, before = sitting.game, sitting.table
    at = advance(replace(sitting.at, called=sitting.at.called or verb in game.calls), done.moves)
    closed = why_closed(game, at)
    if verb == "finish":  # What is skipped is neither shown nor counted.
        written, _ = log.write(game, at.log, done.moves, closed=True)
        return replace(
            sitting,
            at=replace(at, log=written, scene=Scene()),
            tally=replace(sitting.tally, left=sitting.at.made),
            closed=closed or ("finish" if at.table.winners else "limit"),
        )
    written, said = log.write(game, at.log, done.moves, bool(closed))
    scene = replace(
        done.scene,
        events=log.in_the_open(game, (event for made in done.moves for event in made.events)),
        changes=at.table.changes_since(before),
        first_winner=bool(at.table.winners and not before.winners),
    )
    tally, scene = teach(_count(sitting, done), scene, said, at.table)
    passed = scene.race.missed or at.let_pass
    now = passed and game.call_to_make(at.table, sitting.seat)
    still_there = passed and now and (passed.cards, passed.seats) == (now.cards, now.seats)
    at = replace(at, log=written, scene=scene, let_pass=passed if still_there else None)
    return replace(sitting, at=at, tally=tally, closed=closed)


def _count(sitting: Sitting, done: _Done) -> Tally:
    tally, outcome = sitting.tally, done.call and done.call.outcome
    cards = sum(made.move.verb in sitting.game.turns for made in done.moves)
    doubt = (outcome is Outcome.MISTAKEN) - (outcome in (Outcome.GOOD, Outcome.BEATEN))
    return replace(
        tally,
        cards=tally.cards + (0 if sitting.table.winners else cards),
        suspicion=max(0, tally.suspicion + doubt),
    )


def _let_pass(sitting: Sitting, verb: str) -> _Done:
    at, seat = sitting.at, sitting.seat
    moves, scene, _ = _race(sitting, sitting.bot_shouts())
    if not moves:
        moves, scene, _ = _turn(sitting, verb)
    elif verb in sitting.game.turns[1:]:
        scene = replace(scene, race=replace(scene.race, forestalled=verb))
    good = sitting.game.good_calls(at.table, seat)
    if not good or at.called or at.let_pass:
        return _Done(moves, scene)
    call, missed = (
        Call(at.made, seat, good[0], Outcome.MISSED),
        sitting.game.judge(at.table, seat, good[0]),
    )
    return _Done(
        moves, replace(scene, race=replace(scene.race, missed=missed, missed_call=call)), call
    )


def _call(sitting: Sitting, verb: str, ms: int | None) -> _Done:
    game, shown, seat, blind = sitting.game, sitting.table, sitting.seat, sitting.tally.blind
    delay = inf if blind else VISITOR_MS if ms is None else ms
    moves, scene, _ = _race(sitting, [Shout(delay, seat, verb), *sitting.bot_shouts()])
    stood = any(made.move.seat == seat for made in moves)
    outcome = outcome_of(game.judge(shown, seat, verb), stood)
    race = replace(
        scene.race, blind=blind, timed=ms is not None, false_call=outcome is Outcome.MISTAKEN
    )
    if outcome is Outcome.BEATEN:
        # The quicker caller is the one who was right, not one who spoke first by mistake.
        right = (m.move.seat for m in moves if m.move.verb == verb and m.verdict is Verdict.GOOD)
        rivals = sum(bool(game.good_calls(shown, bot)) for bot in sitting.bots)
        odds = (1 - sitting.level.chance_to_beat(VISITOR_MS, len(shown.seats))) ** rivals
        race = replace(race, beaten_by=next(right, moves[0].move.seat), chance_first=odds)
    call = Call(sitting.at.made, seat, verb, outcome) if outcome else None
    return _Done(moves, replace(scene, race=race), call)


def _race(sitting: Sitting, shouts: list[Shout]) -> _Done:
    game, shown = sitting.game, sitting.table
    moves = list(run_race(game, shown, shouts))
    tables = [shown, *(made.table for made in moves)]
    delays = tuple((s.seat, round(s.delay_ms)) for s in sorted(shouts) if s.delay_ms != inf)
    again = any(game.opens_race(before, after) for before, after in pairwise(tables))
    return _Done(moves, Scene(faces=shown.faces, again=again, race=Race(delays)))


def _turn(sitting: Sitting, verb: str) -> _Done:
    game, table, dice = sitting.game, sitting.table, sitting.dice("card")
    if verb == "next":
        move = decisions.next_card(game, table, sitting.level, sitting.bots, dice)
    else:
        move = Move(sitting.seat, verb)
    moves = list(turn_card(game, table, move, dice))
    if not moves[-1].verdict:
        return _Done(moves, Scene())
    faces = list(table.faces)  # An announcement is judged at once, like a call.
    faces[move.seat] = next(event.cards[0] for event in moves[-1].events if event.turned_on)
    return _Done(moves, Scene(faces=tuple(faces)))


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
