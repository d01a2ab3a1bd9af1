"""A step, beat by beat: the words that are running, the cards that they move, and one line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import dropwhile
from typing import NamedTuple

from rulebook.content.edition import Demo, Edition, Passage
from rulebook.content.library import edition_of
from rulebook.content.narration import Names, names_in
from rulebook.content.sheet import Clause, parts_of
from rulebook.display.layout import Bubble, Layout, News, bubble, lay_out
from rulebook.display.lines import Leaning, Quote, Told, tell_with_rule
from rulebook.display.panes import Shown, result_at
from rulebook.display.questions import Marking, Question, ask
from rulebook.display.touching import Touches
from rulebook.engine.moves import Verdict
from rulebook.engine.steps import Beat, Step, beats_of
from rulebook.engine.table import Table


class At(NamedTuple):
    step: int
    beat: int = 1
    answer: str = ""  # These beats play out an answer to the step's question.
    usual: bool = True  # The step's own address shows it: its last beat, or the very first.

    @property
    def query(self) -> str:
        answer = f"&answer={self.answer}" if self.answer else ""
        return f"?step={self.step}{answer}{'' if self.usual else f'&beat={self.beat}'}"


@dataclass(frozen=True)
class Scene:
    """One beat on screen; or a step of a reading, which has two tables."""

    at: At
    layout: Layout | None = None
    touches: Touches | None = None
    quote: Quote | None = None
    told: Told | None = None
    caption: str = ""
    result: str = ""
    question: Question | None = None
    marking: Marking | None = None
    beats: int = 1  # In its step, or its answer.
    rejoins: int = 0  # How many beats of the next step an answer has shown already.
    playable: bool = False
    both: Shown | None = None

    @property
    def lit(self) -> tuple[str, ...]:
        return self.quote.lit if self.quote else ()

    @property
    def elsewhere(self) -> Sequence[Clause]:
        """Another rule's words, while the sentence in view has nothing to do."""
        return self.told.clauses if self.told and not self.lit else ()


@dataclass(frozen=True)
class Staging:
    """What stays the same from beat to beat."""

    edition: Edition
    names: Names
    nearest: int = 1
    taught: Passage | None = None  # With none, each beat quotes its own rule.
    centre: bool = False  # It is laid even while empty, so that the cards keep their size.
    touchable: bool = True  # Not in a game that is still going.

    def scenes(
        self,
        number: int,
        step: Step,
        caption: str = "",
        question: Question | None = None,
        following: Step | None = None,
    ) -> list[Scene]:
        """Every beat of a step, and then those of each answer to its question."""
        scenes = list(self._events(step, following, unspoilt=bool(question)))
        rest = self._at_rest(step, scenes[-1])
        if not number:
            scenes = self._news_at_the_start(step, scenes) or (
                [] if self.taught and caption else scenes[:1]
            )
        for clauses, words in parts_of(caption) if self.taught else [((), caption)]:
            if clauses and self.taught:
                scenes.append(replace(rest, quote=Quote(self.taught, lit=clauses), caption=words))
            elif number or not self.taught:
                scenes[-1] = replace(scenes[-1], caption=words)
            else:
                scenes.insert(0, replace(rest, caption=words))
        if question:
            scenes.append(replace(rest, question=question))
        scenes = _numbered(scenes, number)
        if question:
            scenes += self._answers(number, question, rest, following)
        return scenes

    def _news_at_the_start(self, step: Step, scenes: list[Scene]) -> list[Scene]:
        """Sitting down and dealing are old news, unless they are the lesson."""
        pairs = zip(scenes, beats_of(step), strict=False)
        return [
            s for s, beat in pairs if self._teaches(s) or not (self.taught or beat.event.routine)
        ]

    def _teaches(self, scene: Scene) -> bool:
        """It lights the sentence that is taught, or fills one of its gaps."""
        rulings = scene.told.rulings if scene.told else ()
        return bool(self.taught and (scene.lit or any(r.rule == self.taught.id for r in rulings)))

    def _at_rest(self, step: Step, last: Scene) -> Scene:
        """Once the move is over, with nothing lit. An early card still says whose turn it was."""
        assert last.quote
        early = [event for event in step.events if event.turned_on not in (None, event.seat)]
        return replace(self._scene(step, step.table, News(early)), quote=Quote(last.quote.rule))

    def _answers(
        self, number: int, question: Question, rest: Scene, following: Step | None
    ) -> Iterator[Scene]:
        assert rest.layout
        for choice in question.choices:
            marking = question.mark(self.edition, self.names, choice, rest.layout)
            scenes = [scene for step in choice.steps for scene in self._events(step)] or [rest]
            happens = following and [step.move for step in choice.steps] == [following.move]
            for scene in _numbered(scenes, number, choice.answer):
                yield replace(
                    scene,
                    marking=marking,
                    rejoins=len(scenes) if happens else 0,
                    playable=scene.playable if choice.played_out else rest.playable,
                )

    def _events(
        self, step: Step, following: Step | None = None, unspoilt: bool = False
    ) -> Iterator[Scene]:
        hidden = self.edition.game.to_spot if unspoilt else ()
        beats = [beat for beat in beats_of(step) if beat.event.kind not in hidden]
        for n, beat in enumerate(beats):
            news = self._news(step, beats[: n + 1], beats[n + 1 :], following)
            told = tell_with_rule(self.edition, beat.event, self.names)
            rule = self.taught or told.rule_lit
            lit = tuple(clause.id for clause in told.clauses if clause.rule == rule.id)
            begun = any(each.event.verdict or each.event.shifts for each in beats[: n + 1])
            yield replace(
                self._scene(step, beat.table, news, begun),
                quote=Quote(rule, tuple(Leaning(ruling, "") for ruling in told.rulings), lit),
                told=told,
                result=result_at(step, self.names) if beat is beats[-1] else "",
            )

    def _news(
        self, step: Step, so_far: Sequence[Beat], to_come: Sequence[Beat], following: Step | None
    ) -> News:
        beat, move = so_far[-1], step.move
        judged = list(dropwhile(lambda each: not each.event.verdict, so_far))
        paying = any(each.event.shifts for each in judged)
        about_to_move = bool(to_come and to_come[0].event.shifts)
        verdicts = [event for event in step.events if event.verdict]
        bubbles: dict[int, Bubble] = {}
        # An announcement is spoken before its card is turned, and judged only after.
        spoken = judged or about_to_move or any(each.event.shifts for each in so_far)
        if move and verdicts and spoken and not paying:
            said = bubble(self.edition, move.verb, verdicts[0].verdict)
            bubbles = dict.fromkeys(move.seats, said if judged else said._replace(verdict=""))
            if about_to_move:
                bubbles |= self._beaten(step, following)
        if paying or not (judged or step.events[0].verdict):
            verdicts = []
        unfinished = beat.lifted or any(each.event.shifts for each in to_come)
        return News(
            [beat.event, *verdicts],
            changes=() if beat.lifted else beat.table.changes_since(step.before),
            bubbles=bubbles,
            beat=beat,
            standing=step.before if unfinished else None,
        )

    def _beaten(self, step: Step, following: Step | None) -> dict[int, Bubble]:
        """The next move, if it is the same call made a moment too late."""
        late = following and following.move
        if not (following and late and step.move and late.verb == step.move.verb):
            return {}
        beaten = following.events[0].verdict is Verdict.IGNORED and late.seat != step.move.seat
        return {late.seat: bubble(self.edition, late.verb, None)} if beaten else {}

    def _scene(self, step: Step, table: Table, news: News, begun: bool = True) -> Scene:
        """A call made once a move has `begun` is judged when that move is over."""
        judged_at = step.table if begun or table is step.table else step.before
        touches = Touches(self.edition, self.names, table, judged_at) if self.touchable else None
        news = news._replace(presses=touches.presses if touches else {}, centre=self.centre)
        layout = lay_out(self.edition.game, table, self.names, news, self.nearest)
        playable = not (step.table.ending or step.table.dealing)
        return Scene(At(0), layout=layout, touches=touches, playable=playable)


def _numbered(scenes: Sequence[Scene], step: int, answer: str = "") -> list[Scene]:
    usual = len(scenes) if step or answer else 1
    return [
        replace(scene, at=At(step, n, answer, n == usual), beats=len(scenes))
        for n, scene in enumerate(scenes, 1)
    ]


@lru_cache(maxsize=256)
def scenes_of(edition: Edition, slug: str) -> list[Scene]:
    """Every beat of a demo."""
    record, steps = edition.demos[slug].record, edition.demos[slug].steps
    centre = any(step.table.centre for step in steps)
    staging = Staging(edition, names_in(record), taught=edition.rules[record.rule], centre=centre)
    return [
        scene
        for number, (step, following) in enumerate(zip(steps, [*steps[1:], None], strict=True))
        for scene in staging.scenes(
            number,
            step,
            record.captions.get(number, ""),
            ask(edition, record, number, step.table),
            following,
        )
    ]


def first_lit(scenes: Sequence[Scene]) -> dict[str, str]:
    """For each clause that these light, the query of the first beat to do so."""
    return {lit: s.at.query for s in reversed(scenes) if not s.at.answer for lit in s.lit}


def where_lit(demo: Demo) -> dict[str, str]:
    scenes = scenes_of(edition_of(demo.record.game.slug), demo.slug)
    return {clause: demo.url + query for clause, query in first_lit(scenes).items()}
