"""A race as time passes: one pure step, which `pressing.py` feeds for people at one screen, and
`together/umpire.py` for people who are apart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from play import timings
from play.bots.decisions import Rank, Shout
from play.bots.race import in_order
from play.sitting.hearing import go_on, hear
from play.sitting.race import END, FOR_EVER
from play.sitting.sitting import LISTEN, NEXT, Progress, Sitting
from play.sitting.snapshot import Phase
from play.sitting.tally import Outcome

FALSE_WAITS = 0.2  # The share of other cards that wait too, so that a wait gives nothing away.


class Report(NamedTuple):
    """What is known of someone who has a screen of their own."""

    away: bool = True
    bot_turns: bool = True
    head_start: int = 0
    shown: int | None = None  # When they were sent this card,
    silent: int = 0  # how long they have been silent since,
    pressed: int = 0  # and when their latest shout arrived.


@dataclass(frozen=True)
class Clock:
    """In ms. At one screen, it runs from the painting of the card, and speaks for everybody."""

    now: float = 0
    listening: bool = False  # One screen has waited as long as it was asked to.
    # For people who are apart:
    began: int = 0
    last_move: int = 0
    reports: Mapping[int, Report] = field(default_factory=dict)  # By seat.

    @property
    def head_start(self) -> int:
        return max(report.head_start for report in self.reports.values())

    def silent(self, seat: int) -> float:
        """Nobody waits for someone who is away."""
        report = self.reports.get(seat, Report())
        if report.away:
            return self.now - self.began
        return 0 if report.shown is None else report.silent - report.head_start

    def held_from(self, shout: Shout) -> int:
        """When it has come, and the last player to be sent the card has had it as long."""
        sent = (report.shown or 0 for report in self.reports.values())
        made = max(self.began, *sent) + round(shout.delay_ms)
        own = self.reports.get(shout.seat)
        if own and own.shown is not None and own.pressed >= own.shown:
            made = min(max(made, own.pressed), own.pressed + timings.MOST_AHEAD_MS)
        return made + self.head_start

    def after(self, progress: Progress) -> "Clock":
        clock = replace(self, last_move=round(self.now)) if progress.moves else self
        if progress.sitting.at.race:
            return clock
        unsent = {seat: report._replace(shown=None) for seat, report in self.reports.items()}
        return replace(clock, began=round(self.now), reports=unsent)


class Onward(NamedTuple):
    after_ms: int
    verb: str


class Stepped(NamedTuple):
    progress: Progress
    clock: Clock

    @property
    def ask_again_ms(self) -> float | None:
        """For people who are apart, how soon time alone may change something, if it can."""
        times = _times(self.progress.sitting, self.clock)
        return min((time - self.clock.now for time in times), default=None)

    @property
    def wanted(self) -> float | None:
        """The silence that lets the next shout be heard, if any will."""
        return _wanted(self.progress.sitting, self.clock)


def step(sitting: Sitting, shouts: Sequence[Shout], clock: Clock) -> Stepped:
    """Judge all that can be judged by now, with these new shouts."""
    if not shouts and verdict_is_over(sitting, clock):
        progress = go_on(sitting)
    elif clock.reports:
        progress = _hear_apart(sitting, shouts, clock)
    else:
        due = sitting.next_to_speak if clock.listening else None
        silent = dict.fromkeys(sitting.people, clock.now)
        progress = hear(sitting, shouts, silent, [due] if due else [])
    return Stepped(progress, clock.after(progress))


def verdict_is_over(sitting: Sitting, clock: Clock) -> bool:
    if sitting.phase is not Phase.VERDICT:
        return False
    if not clock.reports:
        return clock.now == FOR_EVER
    held = any(shout.seat in sitting.people for shout in sitting.race.waiting)
    return not held and clock.now >= _verdict_ends(sitting, clock)


def _hear_apart(sitting: Sitting, shouts: Sequence[Shout], clock: Clock) -> Progress:
    """Shouts come in any order, and none is held for ever."""
    race = sitting.race.joined_by([*shouts, *_bots_turn(sitting, clock)])
    # Someone who must let others call first does not have to let them turn first too.
    made = min((shout.delay_ms for shout in race.waiting if shout.goes_last), default=FOR_EVER)
    waiting = in_order(
        s._replace(goes_last=True) if s.call not in sitting.game.calls and s.delay_ms > made else s
        for s in race.waiting
    )
    voiced = (Rank(False, voice.ms) if voice.ms else race.heard for voice in race.voices)
    judged = min(race.heard, max(voiced, default=Rank(False, 0)))
    late = tuple(shout.seat for shout in shouts if shout.ms and shout.rank < judged)
    race = replace(race, waiting=tuple(waiting), late=race.late + late)
    overdue = (s for s in waiting if clock.held_from(s) + timings.HOLD_MS <= clock.now)
    silent = {seat: FOR_EVER if sitting.closed else clock.silent(seat) for seat in sitting.people}
    return hear(sitting.with_race(race), (), silent, overdue)


def _bots_turn(sitting: Sitting, clock: Clock) -> list[Shout]:
    """It is brisk, but leaves time for a head start, and for another bot that means to call."""
    seat = sitting.table.turn
    if sitting.phase is not Phase.RACE or sitting.turning:
        return []
    if seat in sitting.people and not clock.reports[seat].bot_turns:
        return []
    calls = (shout.delay_ms + 1 for shout in sitting.race.waiting if shout.seat in sitting.bots)
    patient = sitting.level.patient and seat in sitting.bots and sitting.race.owed
    least = timings.PATIENT_MS if patient else timings.BOTS_TURN_MS
    return [Shout(max([least + clock.head_start, *calls]), seat, sitting.go_on)]


def _waiting(sitting: Sitting, clock: Clock) -> list[Shout]:
    return in_order([*sitting.race.waiting, *_bots_turn(sitting, clock)])


def _wanted(sitting: Sitting, clock: Clock) -> float | None:
    first = next((shout for shout in _waiting(sitting, clock) if not shout.goes_last), None)
    return first.delay_ms + sitting.tie_ms if first else None


def _times(sitting: Sitting, clock: Clock) -> Iterator[float]:
    for shout in _waiting(sitting, clock):
        # Once a page is late in answering, a hold is counted out poll by poll.
        yield max(clock.held_from(shout) + timings.POLL_MS, clock.now) + timings.POLL_MS
    if sitting.phase is Phase.VERDICT:
        yield _verdict_ends(sitting, clock)
    wanted, away = _wanted(sitting, clock), any(each.away for each in clock.reports.values())
    if away and wanted is not None and (made := clock.began + round(wanted) + 1) > clock.now:
        yield made


def onward(sitting: Sitting) -> Onward | None:
    """At one screen, the press that the table makes by itself; or None if it waits for people."""
    race = sitting.so_far
    # A call that may yet be tied is held for a moment, at either pace.
    running = sitting.live or any(
        s.seat in sitting.people and not s.goes_last for s in race.waiting
    )
    if sitting.phase is Phase.OVER or (not running and _waits_for_a_call(sitting)):
        return None
    # Without a clock, nobody speaks on a new card before a person does.
    due = sitting.next_to_speak if running or race.waiting else None
    if due and due.goes_last:
        return Onward(timings.GOES_LAST_MS, LISTEN)
    if due and running:
        return Onward(max(1, round(due.delay_ms + sitting.tie_ms - race.heard.delay_ms)), LISTEN)
    verb = "finish" if sitting.all_out and sitting.table.winners else NEXT
    if sitting.phase is Phase.VERDICT:
        if race.first_winner and not sitting.all_out:
            return None  # To finish, or to play on for places?
        return Onward(_verdict_ms(sitting), verb)
    if sitting.table.turn in sitting.people:
        return None
    return Onward(_beat_ms(sitting), verb)


def _beat_ms(sitting: Sitting) -> int:
    """A timed bot's card outlasts its moment, so a wait shows only when it is too late to help."""
    if sitting.against_the_clock:
        return sitting.bots_now.beat_ms
    if not sitting.live:
        return timings.BEAT_MS
    return sitting.level.beat_ms + (timings.PATIENT_MS if _waits_for_a_call(sitting) else 0)


def _verdict_ms(sitting: Sitting) -> int:
    erred = any(voice.outcome is Outcome.MISTAKEN for voice in sitting.race.voices)
    return timings.LEARN_MS if erred or sitting.at.news.new_rule else timings.READ_MS


def _verdict_ends(sitting: Sitting, clock: Clock) -> int:
    return clock.last_move + min(_verdict_ms(sitting), timings.LONGEST_VERDICT_MS)


def _waits_for_a_call(sitting: Sitting) -> bool:
    game, table = sitting.game, sitting.table
    if sitting.so_far.heard == END:
        return False
    unheard = [seat for seat in sitting.people if sitting.may_call(seat)]
    if any(game.good_calls(table, seat) for seat in unheard):
        return True
    could_call = any(sitting.could_call(seat) for seat in unheard)
    return could_call and sitting.dice("wait").random() < FALSE_WAITS
