"""The one stepper, for demos, readings and reviews: which beat is shown, and what is next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rulebook.content.edition import Edition
from rulebook.display.beats import At, Scene, first_lit


class Link(NamedTuple):
    text: str
    url: str


@dataclass(frozen=True)
class Stepper:
    edition: Edition
    scenes: Sequence[Scene]  # Of every step; or, for a long game, of the step on view.
    last: int
    ending: str
    onward: Sequence[Link]
    from_here: Callable[[Scene], Sequence[Link]]
    first: int = 0

    @cached_property
    def story(self) -> list[Scene]:
        """What happened, without the answers that a visitor may try."""
        return [scene for scene in self.scenes if not scene.at.answer]

    @cached_property
    def leads(self) -> dict[str, str]:
        return first_lit(self.story)

    @property
    def whole(self) -> bool:
        return (self.story[0].at.step, self.story[-1].at.step) == (self.first, self.last)

    def find(self, step: int, beat: int | None, answer: str) -> Scene:
        """The nearest to what an address asks for."""
        beats = self._beats(step, answer) or self._beats(step, "")
        if not beat:
            return next(scene for scene in beats if scene.at.usual)
        return beats[min(beat, len(beats)) - 1]

    def around(self, scene: Scene, here: str) -> dict[str, Any]:
        """What stepper/beat.html needs to draw this scene, at the address `here`."""
        step, answer = scene.at.step, scene.at.answer
        in_story = self._beats(step, "")[-1] if answer else scene
        previous, following = self._before(scene), self._after(scene)
        choices = scene.question.buttons if scene.question else ()
        return {
            "scene": scene,
            "previous": previous and here + previous.query,
            "following": following and here + following.query,
            "stop": self.story.index(in_story) if self.whole else step,
            "answers": [
                button._replace(url=here + self._beats(step, button.verb)[0].at.query)
                for button in choices
            ],
            "leads": {clause: here + query for clause, query in self.leads.items()},
            "links": self.from_here(scene),
        }

    def _beats(self, step: int, answer: str) -> list[Scene]:
        return [s for s in self.scenes if (s.at.step, s.at.answer) == (step, answer)]

    def _before(self, scene: Scene) -> At | None:
        step, beat, answer, _ = scene.at
        if beat > 1:
            return self._beats(step, answer)[beat - 2].at
        if earlier := self._beats(step if answer else step - 1, ""):
            return earlier[-1].at
        return At(step - 1) if step > self.first else None

    def _after(self, scene: Scene) -> At | None:
        step, beat, answer, _ = scene.at
        if beat < scene.beats:
            return self._beats(step, answer)[beat].at
        seen = (step + 1, scene.rejoins)
        if later := next((s.at for s in self.story if s.at[:2] > seen), None):
            return later
        if scene.rejoins and self.whole:  # The answer was the last move, so this is the end.
            return None
        return At(step + 1, usual=False) if step < self.last else None
