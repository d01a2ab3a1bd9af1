"""Any number of people at a table, with bots. A sitting never changes: a press makes a new one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from statistics import median
from typing import NamedTuple

from play.bots import decisions
from play.bots.decisions import Shout
from play.bots.levels import Level
from play.bots.race import Made, in_order, speak
from play.bots.simulation import goes_round
from play.sitting.race import END, Race
from play.sitting.snapshot import Latest, Log, Phase, Snapshot, in_the_open
from play.sitting.tally import TIMES_KEPT, Call, Tally
from play.timings import PATIENT_MS, TIE_MS
from rulebook.engine.game import Game
from rulebook.engine.memory import Memory
from rulebook.engine.moves import Move, Verdict
from rulebook.engine.odds import chance_at
from rulebook.engine.record import MOST_MOVES, Record
from rulebook.engine.steps import Step
from rulebook.engine.table import MOST_SEATS, Seats, Table

NEXT = "next"  # Going on, when the next card is not a person's to turn.
LISTEN = "listen"  # The browser's own press: nobody has spoken, and the next shout is due.
UNHEARD = Race(0, (), ())


@dataclass(frozen=True)
class Sitting:
    game: Game
    level: Level
    seed: int
    people: Seats
    at: Snapshot
    tally: Tally = field(default_factory=Tally)
    closed: str = ""  # Why it is over: "ending", "finish", "loop", "limit" or "host".
    live: bool = False
    usual_ms: int = 0  # What the person usually took before this game, if that is known.

    @property
    def table(self) -> Table:
        return self.at.table

    @property
    def phase(self) -> Phase:
        return self.at.phase

    @property
    def bots(self) -> Seats:
        return tuple(seat for seat in self.table.leftwards(1) if seat not in self.people)

    @property
    def bots_now(self) -> Level:
        """The even match follows the slowest person's own times."""
        before = (self.usual_ms,) * 3 if self.usual_ms else ()  # One odd call does not move it.
        times = ((*before, *self.tally.form(seat).times) for seat in self.people)
        usual = max((median(own[-TIMES_KEPT:]) for own in times if own), default=0)
        return self.level.matching(usual) if usual else self.level

    @property
    def against_the_clock(self) -> bool:
        return bool(self.bots) and not self.level.patient

    @cached_property
    def race(self) -> Race:
        return self.at.race or self._fresh_race()

    @property
    def so_far(self) -> Race:
        """What has been said of this card. Unlike `race`, it never asks what the bots would do."""
        return self.at.race or UNHEARD

    @property
    def go_on(self) -> str:
        """The press that goes on without calling."""
        return "turn" if self.phase is Phase.RACE and self.table.turn in self.people else NEXT

    @property
    def all_out(self) -> bool:
        return all(self.table.seat(seat).out for seat in self.people)

    @property
    def decided(self) -> bool:
        """The people's result is known, though bots may still be playing for places."""
        return bool(self.closed or (self.table.winners and self.all_out))

    @property
    def may_finish(self) -> bool:
        return bool(self.table.winners) or self.all_out

    @property
    def skipped(self) -> int:
        """How many moves the bots played alone, out of sight."""
        return 0 if self.tally.left is None else self.at.made - self.tally.left

    @property
    def tie_ms(self) -> int:
        """How much longer the others must be silent, before a call is known not to be tied."""
        return TIE_MS + 1 if self.game.may_tie(self.table) else 0

    @property
    def worth_a_look(self) -> bool:
        """There is more than one card to compare, or else a call to make all the same."""
        return sum(map(bool, self.table.faces)) > 1 or bool(self.race.good)

    @property
    def next_to_speak(self) -> Shout | None:
        """The quickest waiting shout, passing over bots' calls that would now change nothing."""
        for shout in self.race.waiting:
            move = Move(shout.seat, shout.call)
            if shout.seat in self.people or shout.call not in self.game.calls:
                return shout
            made = speak(self.game, self.table, move, move in self.race.good)
            if made and made.verdict is not Verdict.IGNORED:
                return shout
        return None

    @property
    def turning(self) -> bool:
        return any(shout.call not in self.game.calls for shout in self.race.waiting)

    def with_race(self, race: Race) -> "Sitting":
        return replace(self, at=replace(self.at, race=race))

    def may_call(self, seat: int) -> bool:
        """Once in a race; and after going on, only if a clock or another person hurried them."""
        race = self.so_far
        announced = any(voice.verb in self.game.turns for voice in race.voices)
        if announced or seat in race.spoken(self.game.calls):
            return False
        return race.heard < END or self.live or len(self.people) > 1

    def could_call(self, seat: int) -> bool:
        """Whether a call of theirs could count. This gives no match away."""
        advice = (self.game.advice(self.table, seat, call) for call in self.game.calls)
        return self.may_call(seat) and self.worth_a_look and any(not a.verdict for a in advice)

    def dice(self, purpose: str) -> Random:
        """Fixed by the seed and the move number, so a reload changes nothing."""
        return Random(f"{self.seed}:{self.at.made}:{purpose}")

    def _fresh_race(self) -> Race:
        game, at, table = self.game, self.at, self.table
        if at.phase is Phase.OVER:
            return Race(at.made, table.faces, table.counts)
        good = [Move(n, call) for n in table.leftwards(1) for call in game.good_calls(table, n)]
        excused = {*at.called, *(event.seat for event in at.let_pass)}
        owing = {move.seat for move in good} - excused
        owed = (game.call_to_make(table, seat) for seat in self.people if seat in owing)
        dice = self.dice("race")
        shouts = decisions.shouts(game, table, self.bots_now, self.bots, dice, at.new_card)
        if not self.level.patient:
            shouts = [shout._replace(ms=round(shout.delay_ms)) for shout in shouts]
        elif any(move.seat in self.people for move in good):
            shouts = [shout._replace(delay_ms=shout.delay_ms + PATIENT_MS) for shout in shouts]
        return Race(
            at.made,
            table.faces,
            table.counts,
            tuple(good),
            tuple(filter(None, owed)),
            waiting=tuple(in_order(shouts)),
        )


class Progress(NamedTuple):
    """A sitting, and the moves and calls that brought it there: all that there is to save."""

    sitting: Sitting
    moves: Sequence[Made] = ()
    calls: Sequence[Call] = ()

    def then(self, step: Callable[[Sitting], "Progress"]) -> "Progress":
        sitting, moves, calls = step(self.sitting)
        return Progress(sitting, (*self.moves, *moves), (*self.calls, *calls))


def sit_down(
    record: Record, level: Level, seed: int, people: Seats = (1,), to_play: bool = True
) -> Progress:
    """Sit down where a record leaves off, with a fresh race; or only to look on."""
    game, steps = record.game, record.replay()
    start, seating = next(steps)
    moves = [Made(move, *played) for move, played in zip(record.moves, steps, strict=True)]
    table, last_seen = (moves[-1].table, moves[-1].events) if moves else (start, seating)
    while to_play and table.dealing:
        deal = Move(len(table.seats), "deal")
        table, events = game.play(table, deal)
        moves.append(Made(deal, table, events))
        last_seen += events
    at = replace(advance(game, Snapshot(start), moves), quiet=0)
    closed = why_closed(game, at) or ("" if to_play else "finish")
    seated, _ = Log(unspoken=seating).after(game, (), closed=True)
    written, _ = seated.after(game, moves, bool(closed))
    news = Latest(in_the_open(game, last_seen))
    at = replace(at, phase=Phase.OVER if closed else Phase.RACE, log=written, news=news)
    return Progress(Sitting(game, level, seed, people, at, Tally(joined=at.made), closed), moves)


def advance(game: Game, at: Snapshot, moves: Sequence[Made]) -> Snapshot:
    table, new_card, quiet, called = at.table, at.new_card, at.quiet, at.called
    memory, chance = at.memory, at.chance
    for made in moves:
        if game.turns[1:]:
            memory = memory or Memory.of(table)
            if made.move.verb in game.turns:
                step = Step(table, made.table, made.events, move=made.move)
                chance = chance_at(game, step, memory)
            memory = memory.after(table, made.events)
        new_card = made.move.verb == "turn"
        quiet = quiet + new_card if made.table.counts == table.counts else 0
        if any(event.shown_at is not None for event in made.events):
            called = ()
        table = made.table
    at = replace(at, memory=memory, chance=chance)
    return replace(
        at, table=table, made=at.made + len(moves), new_card=new_card, quiet=quiet, called=called
    )


def why_closed(game: Game, at: Snapshot) -> str:
    if at.table.ending:
        return "ending"
    if at.made > MOST_MOVES - MOST_SEATS:  # One more race might not fit.
        return "limit"
    # Looking ahead is costly, so it is done only after 16, 32, 64... quiet cards.
    if at.quiet >= 16 and at.quiet.bit_count() == 1 and goes_round(game, at.table):
        return "loop"
    return ""
