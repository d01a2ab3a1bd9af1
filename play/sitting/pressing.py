"""What each press does."""

from dataclasses import replace
from itertools import islice

from play.bots import decisions
from play.bots.race import Made, turn_card
from play.bots.simulation import MOST_TURNS, play_out
from play.sitting import log
from play.sitting.calls import Call, Outcome
from play.sitting.coaching import teach
from play.sitting.racing import Happened, Press, late_call, race
from play.sitting.sitting import Change, Sitting, advance, why_closed
from play.sitting.snapshot import Scene, Voice
from rulebook.engine.game import Game
from rulebook.engine.moves import Event, Move, Refused
from rulebook.engine.record import MOST_MOVES
from rulebook.engine.table import Table

TOO_LATE = "Too late for that card. It costs nothing."


class NotNow(Exception):
    """A press that the page does not offer at this moment. The message is for the visitor."""


def press(sitting: Sitting, first: Press, *also: Press) -> Change:
    """`also` is a second person's call in the same race. Raises `NotNow` or `Refused`."""
    if late := late_call(sitting, first):
        return _settle(sitting, late) if late.moves else _recount(sitting, late.scene)
    for each in (first, *also):
        _check(sitting, each)
    if first.verb == "finish":
        return _finish(sitting)
    if first.verb in sitting.game.calls:
        callers = sitting.at.called + tuple(each.seat for each in (first, *also))
        calling = replace(sitting, at=replace(sitting.at, called=callers))
        return _settle(calling, race(sitting, [first, *also]))
    if not sitting.judged:
        return _settle(sitting, _let_pass(sitting, first))
    stay = sitting.at.scene.again or sitting.table.turn in sitting.people
    return _settle(sitting, Happened((), Scene()) if stay else _turn(sitting, first))


def _check(sitting: Sitting, press: Press) -> None:
    game, (seat, verb, _) = sitting.game, press
    if sitting.closed:
        raise NotNow("This game is over.")
    if verb == "finish":
        if not sitting.may_finish:
            raise NotNow("You can skip to the end once someone has won, or you are out.")
    elif verb not in ("next", *game.turns, *game.calls):
        raise NotNow("There is no such move in this game.")
    elif sitting.judged and verb != "next":
        raise NotNow(TOO_LATE if verb in game.calls else "Those cards have been judged. Go on.")
    elif verb == "next" and sitting.go_on != "next":
        raise NotNow("It is your turn. Press Turn.")
    elif verb in game.turns:
        if sitting.table.turn != seat:
            raise NotNow("It is not your turn.")
        if why := game.refusal(sitting.table, Move(seat, verb)):
            raise Refused(why)


def _let_pass(sitting: Sitting, press: Press) -> Happened:
    """Nobody calls but the bots; and if they are silent too, a card is turned."""
    game, at = sitting.game, sitting.at
    moves, scene = race(sitting, [])
    if not moves:
        moves, scene = _turn(sitting, press)
    elif press.verb in game.turns[1:]:
        scene = replace(scene, forestalled=press.verb)
    excused = {*at.called, *(event.seat for event in at.let_pass)}
    misses = tuple(
        Call(at.made, seat, good[0], Outcome.MISSED)
        for seat in sitting.people
        if seat not in excused and (good := game.good_calls(at.table, seat))
    )
    missed = tuple(game.judge(at.table, miss.seat, miss.verb) for miss in misses)
    return Happened(moves, replace(scene, calls=misses, missed=missed))


def _turn(sitting: Sitting, press: Press) -> Happened:
    game, table, dice = sitting.game, sitting.table, sitting.dice("card")
    if press.verb == "next":
        move = decisions.next_card(game, table, sitting.level, sitting.bots, dice)
    else:
        move = Move(press.seat, press.verb)
    *_, made = moves = list(turn_card(game, table, move, dice))
    scene = Scene(headline=log.in_the_open(game, made.events))
    if not made.verdict:
        return Happened(moves, scene)
    faces = list(table.faces)  # An announcement is judged at once, like a call.
    faces[move.seat] = next(event.cards[0] for event in made.events if event.turned_on)
    voice = Voice(move.seat, move.verb, made.verdict)
    again = any(game.good_calls(made.table, seat) for seat in sitting.people)
    return Happened(moves, replace(scene, faces=tuple(faces), voices=(voice,), again=again))


def _settle(sitting: Sitting, happened: Happened) -> Change:
    """The sitting once these moves are made, logged and counted."""
    game, before, (moves, scene) = sitting.game, sitting.table, happened
    at = advance(sitting.at, moves)
    closed = why_closed(game, at)
    written, said = log.write(game, at.log, moves, bool(closed))
    cards = 0 if before.winners else sum(made.move.verb in game.turns for made in moves)
    tally, new_rule = teach(replace(sitting.tally, cards=sitting.tally.cards + cards), said)
    scene = replace(
        scene,
        events=log.in_the_open(game, (event for made in moves for event in made.events)),
        changes=at.table.changes_since(before),
        first_winner=bool(at.table.winners and not before.winners),
        new_rule=new_rule,
    )
    let_pass = tuple(e for e in at.let_pass + scene.missed if _still_there(game, at.table, e))
    at = replace(at, log=written, let_pass=let_pass)
    return _recount(replace(sitting, at=at, tally=tally, closed=closed), scene)._replace(
        moves=moves
    )


def _recount(sitting: Sitting, scene: Scene) -> Change:
    tally = sitting.tally
    forms = {call.seat: tally.form(call.seat).after(call.outcome, call.ms) for call in scene.calls}
    tally = replace(tally, forms=tally.forms | forms)
    return Change(
        replace(sitting, at=replace(sitting.at, scene=scene), tally=tally), (), scene.calls
    )


def _still_there(game: Game, table: Table, missed: Event) -> bool:
    now = game.call_to_make(table, missed.seat)
    return now is not None and (now.cards, now.seats) == (missed.cards, missed.seats)


def _finish(sitting: Sitting) -> Change:
    """Once the people are out, the bots play to the very end. None of that is shown or counted."""
    game, at = sitting.game, sitting.at
    rest = play_out(game, at.table, sitting.level, sitting.bots, sitting.dice("finish"))
    moves: list[Made] = []
    for made in islice(rest, min(MOST_TURNS, MOST_MOVES - at.made) if sitting.all_out else 0):
        if why_closed(game, at):
            break
        at = advance(at, [made])
        moves.append(made)
    written, _ = log.write(game, at.log, moves, closed=True)
    finished = replace(
        sitting,
        at=replace(at, log=written, scene=Scene()),
        tally=replace(sitting.tally, left=sitting.at.made),
        closed=why_closed(game, at) or ("finish" if at.table.winners else "limit"),
    )
    return Change(finished, moves)
