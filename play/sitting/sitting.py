"""One or two people at a table, with bots. A sitting never changes: a press makes a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from play.bots import decisions
from play.bots.decisions import Shout
from play.bots.levels import Level
from play.bots.loops import goes_round
from play.bots.race import Made
from play.sitting import log
from play.sitting.calls import Call
from play.sitting.snapshot import Log, Scene, Snapshot
from play.sitting.tally import Tally
from rulebook.engine.game import Game
from rulebook.engine.moves import Move
from rulebook.engine.record import MOST_MOVES, Record
from rulebook.engine.table import MOST_SEATS, Seats, Table


@dataclass(frozen=True)
class Sitting:
    game: Game
    level: Level
    seed: int
    people: Seats  # The first person's seat, then any second's.
    at: Snapshot
    tally: Tally = field(default_factory=Tally)
    closed: str = ""  # Why: "ending", "finish", "loop" or "limit".
    live: bool = False

    @property
    def table(self) -> Table:
        return self.at.table

    @property
    def bots(self) -> Seats:
        return tuple(seat for seat in self.table.leftwards(1) if seat not in self.people)

    @property
    def bots_now(self) -> Level:
        """Their level, eased to suit the slower person if there is a clock."""
        if not self.live:
            return self.level
        return self.level.eased_for(max(self.tally.form(seat).usual_ms for seat in self.people))

    @property
    def judged(self) -> bool:
        """A call has been judged, and its cards are still in view."""
        return bool(self.at.scene.faces)

    @property
    def go_on(self) -> str:
        """The press that goes on without calling."""
        return "turn" if self.table.turn in self.people and not self.judged else "next"

    @property
    def all_out(self) -> bool:
        return all(self.table.seat(seat).out for seat in self.people)

    @property
    def may_finish(self) -> bool:
        return bool(self.table.winners) or self.all_out

    def dice(self, purpose: str) -> Random:
        """Fixed by the seed and the move number, so a reload changes nothing."""
        return Random(f"{self.seed}:{self.at.made}:{purpose}")

    def bot_shouts(self) -> list[Shout]:
        level, dice = self.bots_now, self.dice("race")
        return decisions.shouts(self.game, self.table, level, self.bots, dice, self.at.new_card)


class Change(NamedTuple):
    """A sitting, and the moves and calls that brought it there: all that there is to save."""

    sitting: Sitting
    moves: Sequence[Made]
    calls: Sequence[Call] = ()


def sit_down(
    record: Record, level: Level, seed: int, people: Seats = (1,), to_play: bool = True
) -> Change:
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
    at = replace(advance(Snapshot(start), moves), quiet=0)
    closed = why_closed(game, at) or ("" if to_play else "finish")
    written, _ = log.write(game, log.extend(game, Log(), seating), moves, bool(closed))
    at = replace(at, log=written, scene=Scene(log.in_the_open(game, last_seen)))
    return Change(Sitting(game, level, seed, people, at, Tally(joined=at.made), closed), moves)


def advance(at: Snapshot, moves: Sequence[Made]) -> Snapshot:
    table, new_card, quiet, called = at.table, at.new_card, at.quiet, at.called
    for made in moves:
        new_card = made.move.verb == "turn"
        quiet = quiet + new_card if made.table.counts == table.counts else 0
        if any(event.shown_at is not None for event in made.events):
            called = ()
        table = made.table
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
