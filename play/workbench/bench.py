"""A record at the workbench, and the step of it that is on view."""

from dataclasses import dataclass, replace
from functools import cached_property

from rulebook.engine.moves import Refused
from rulebook.engine.record import Record
from rulebook.engine.steps import Step, steps_of


@dataclass(frozen=True)
class Bench:
    record: Record
    asked: int | None = None  # The step; the last, if there is none or no such.

    @cached_property
    def steps(self) -> list[Step]:
        """A move that is refused is the last. Those after it wait, in case a reading changes."""
        start = self.record.start
        return [Step(start, start, ())] if self.bare else list(steps_of(self.record))

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    @property
    def number(self) -> int:
        return self.last if self.asked is None else min(self.asked, self.last)

    @property
    def step(self) -> Step:
        return self.steps[self.number]

    @property
    def so_far(self) -> Record:
        """The moves that lead to the table on view."""
        return replace(
            self.record, moves=self.record.moves[: self.number - bool(self.step.refusal)]
        )

    @property
    def bare(self) -> bool:
        return not any(self.record.start.counts) and not self.record.start.dealing

    def another_way(self, reading: str) -> Step:
        """What has just happened, had this one reading been the other way."""
        game, step = self.record.game, self.step
        readings = dict(step.table.readings)
        readings[reading] = next(way for way in game.readings[reading] if way != readings[reading])
        if not self.number:
            table, events = game.start(self.record.start._replace(readings=readings))
            return Step(table, table, events)
        before, move = step.before._replace(readings=readings), self.record.moves[self.number - 1]
        try:
            return Step(before, *game.play(before, move), move=move)
        except Refused as refused:
            return Step(before, before, (), refused.why)

    @property
    def readings_that_matter(self) -> list[str]:
        here = self.step.outwardly
        return [
            name for name in self.record.game.readings if self.another_way(name).outwardly != here
        ]
