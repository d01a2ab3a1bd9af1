"""A visitor against bots: what each press does. One race, under either of two clocks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from math import inf
from random import Random

from play.bots import decisions
from play.bots.decisions import Shout
from play.bots.levels import VISITOR_MS, Level
from play.bots.loops import goes_round
from play.bots.race import Made, feeds_centre, run_race, turn_card
from play.bots.simulation import MOST_TURNS, play_out
from play.solo.snapshot import BLIND_AT, VISITOR, Position, Scene, Tally
from rulebook.engine.game import Game
from rulebook.engine.moves import Event, Move, Refused, Verdict
from rulebook.engine.record import MOST_MOVES, Record
from rulebook.engine.table import MOST_SEATS, Table

LOG_LINES = 8
ROUTINE = frozenset({"seated", "dealt", "face-down", "set-aside", "deals", "turned"})


class NotNow(Exception):
    """A press that the page does not offer at this moment. The message is for the visitor."""


@dataclass
class Solo:
    game: Game
    level: Level
    seed: int
    at: Position
    tally: Tally = field(default_factory=Tally)
    closed: str = ""  # Why: "ending", "finish", "loop" or "limit".
    new_moves: list[Made] = field(default_factory=list)  # Made, but not yet saved.

    @classmethod
    def sit_down(cls, record: Record, level: Level, seed: int, to_play: bool = True) -> "Solo":
        """Take seat 1 where a record leaves off, with a fresh race; or only to look on."""
        solo = cls(record.game, level, seed, Position(record.start))
        steps = record.replay()
        solo.at.table, events = next(steps)
        solo._hear(events)
        for move, played in zip(record.moves, steps, strict=True):
            solo.at.scene = Scene()
            solo._keep(Made(move, *played))
        while to_play and solo.table.dealing:
            move = Move(len(solo.table.seats), "deal")
            solo._keep(Made(move, *solo.game.play(solo.table, move)))
        solo.at.scene = Scene(events=solo.at.scene.events)
        solo.tally, solo.at.quiet = Tally(), 0
        solo.closed = "" if to_play else "finish"
        solo._close_if_over()
        return solo

    @property
    def table(self) -> Table:
        return self.at.table

    @property
    def judged(self) -> bool:
        """A call has been judged, and the game waits for Continue."""
        return bool(self.at.scene.faces)

    @property
    def go_on(self) -> str:
        """The press that goes on without calling."""
        return "turn" if self.table.turn == VISITOR and not self.judged else "next"

    @property
    def is_out(self) -> bool:
        return self.table.seat(VISITOR).out

    @property
    def may_finish(self) -> bool:
        return bool(self.table.winners) or self.is_out

    def bot_shouts(self) -> list[Shout]:
        """The bots' side of the open race. It is fixed by the seed and the move number."""
        dice = self._dice("race")
        return decisions.shouts(
            self.game, self.table, self.level, self._bots, dice, self.at.new_card
        )

    def press(self, verb: str, ms: int | None = None) -> None:
        """Raises `NotNow` or `Refused`, having changed nothing. `ms` is a measured delay."""
        self._check(verb)
        before, last, was_judged = self.table, self.at.scene, self.judged
        self.at.scene = scene = Scene()
        if verb == "finish":
            self._finish()
        elif was_judged:
            if not last.again and before.turn != VISITOR:
                self._turn(verb)
        elif verb in self.game.calls:
            self._call(verb, ms)
        else:
            self._let_pass(last.missed)
            if not self._race(self.bot_shouts()):
                self._turn(verb)
        scene.changes = self.table.changes_since(before)
        scene.first_winner = bool(self.table.winners and not before.winners)
        if self.table.centre and not self.tally.seen_centre:
            scene.first_heap = self.tally.seen_centre = True
        self._close_if_over()

    @property
    def _bots(self) -> range:
        return range(VISITOR + 1, len(self.table.seats) + 1)

    def _dice(self, purpose: str) -> Random:
        return Random(f"{self.seed}:{self.at.made}:{purpose}")

    def _check(self, verb: str) -> None:
        if self.closed:
            raise NotNow("This game is over.")
        if verb == "finish":
            if not self.may_finish:
                raise NotNow("You can skip to the end once someone has won, or you are out.")
        elif verb not in ("next", *self.game.turns, *self.game.calls):
            raise NotNow("There is no such move in this game.")
        elif self.judged and verb != "next":
            raise NotNow("Those cards have been judged. Press Continue.")
        elif verb == "next" and self.go_on != "next":
            raise NotNow("It is your turn. Press Turn.")
        elif verb in self.game.turns:
            if self.table.turn != VISITOR:
                raise NotNow("It is not your turn. Press Next card.")
            if why := self.game.refusal(self.table, Move(VISITOR, verb)):
                raise Refused(why)

    def _let_pass(self, missed_before: Event | None) -> None:
        if missed := self.game.call_to_make(self.table, VISITOR):
            self.at.scene.missed = missed
            self.tally.missed += missed != missed_before

    def _call(self, call: str, ms: int | None) -> None:
        scene, tally, shown = self.at.scene, self.tally, self.table
        judged = self.game.judge(shown, VISITOR, call)
        scene.blind, scene.timed = tally.suspicion >= BLIND_AT, ms is not None
        delay = inf if scene.blind else VISITOR_MS if ms is None else ms
        callers = self._race([Shout(delay, VISITOR, call), *self.bot_shouts()])
        if judged.verdict is not Verdict.GOOD:
            if judged.kind not in ("too-late", "call-from-out"):
                tally.mistaken += 1
                tally.suspicion += 1
            return
        tally.suspicion = max(0, tally.suspicion - 1)
        if VISITOR in callers:
            tally.good += 1
            return
        tally.beaten += 1
        # The quicker caller is the one who was right, not one who spoke first by mistake.
        right = (e.seat for e in scene.events if e.kind == judged.kind)
        scene.beaten_by = next(right, callers[0])
        rivals = sum(bool(self.game.good_calls(shown, seat)) for seat in self._bots)
        scene.chance_first = (1 - self.level.chance_to_beat(VISITOR_MS, len(shown.seats))) ** rivals

    def _race(self, shouts: list[Shout]) -> list[int]:
        """Judge the calls, if there are any. Returns the seats whose calls stood."""
        scene, shown = self.at.scene, self.table
        callers = []
        for made in run_race(self.game, shown, shouts):
            scene.faces = shown.faces
            scene.again |= feeds_centre(self.table, made.table)
            callers.append(made.move.seat)
            self._keep(made)
        scene.delays = [(seat, round(ms)) for ms, seat, _ in sorted(shouts) if ms != inf]
        return callers

    def _turn(self, verb: str) -> None:
        dice, faces = self._dice("card"), list(self.table.faces)
        if verb == "next":
            move = decisions.next_card(self.game, self.table, self.level, self._bots, dice)
        else:
            move = Move(VISITOR, verb)
        for made in turn_card(self.game, self.table, move, dice):
            self._keep(made)
        if move.verb != "turn":  # An announcement is judged at once, like a call.
            faces[move.seat] = next(e.cards[0] for e in made.events if e.kind == "turned")
            self.at.scene.faces = tuple(faces)

    def _finish(self) -> None:
        if not self.table.winners:
            game = play_out(self.game, self.table, self.level, self._bots, self._dice("finish"))
            for made in islice(game, min(MOST_TURNS, MOST_MOVES - self.at.made)):
                self._keep(made)
                self._close_if_over()
                if self.closed or self.table.winners:
                    break
        self.at.scene = Scene()
        self.closed = self.closed or ("finish" if self.table.winners else "limit")

    def _close_if_over(self) -> None:
        quiet = self.at.quiet
        if self.table.ending:
            self.closed = "ending"
        elif self.at.made > MOST_MOVES - MOST_SEATS:  # One more race might not fit.
            self.closed = "limit"
        elif quiet >= 16 and quiet.bit_count() == 1 and goes_round(self.game, self.table):
            self.closed = "loop"
        if self.closed:
            self._speak()

    def _keep(self, made: Made) -> None:
        at = self.at
        at.made += 1
        at.new_card = made.move.verb == "turn"
        at.quiet = at.quiet + at.new_card if made.table.counts == at.table.counts else 0
        at.table = made.table
        self.tally.cards += made.move.verb in self.game.turns
        self.new_moves.append(made)
        self._speak()
        self._hear(made.events)
        if not at.new_card:
            self._speak()

    def _hear(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.kind in self.game.to_spot:
                self.at.unspoken.append(event)
            else:
                self.at.scene.events.append(event)
                self._log(event)

    def _speak(self) -> None:
        """The race is decided, so the log may say what there was to spot."""
        for event in self.at.unspoken:
            self._log(event)
        self.at.unspoken = []

    def _log(self, event: Event) -> None:
        at, tally = self.at, self.tally
        at.log = [*at.log[1 - LOG_LINES :], event]
        if event.kind in self.game.conclusions:
            at.conclusions.append(event)
        if event.rule not in tally.rules:
            tally.rules.append(event.rule)
        if event.kind not in ROUTINE and event.rule not in tally.taught:
            tally.taught.append(event.rule)
            at.scene.new_rules.append(event.rule)
