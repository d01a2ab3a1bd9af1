"""A table at the workbench, where each reading can be tried the other way."""

from play.game.laid import Laid
from rulebook.engine.moves import Refused
from rulebook.engine.steps import Step, step_after


class Bench(Laid):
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
            return step_after(game, before, move)
        except Refused as refused:
            return Step(before, before, (), refused.why)

    @property
    def readings_that_matter(self) -> list[str]:
        here = self.step.outwardly
        return [
            name for name in self.record.game.readings if self.another_way(name).outwardly != here
        ]
