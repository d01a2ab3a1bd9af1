"""What the workbench shows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from play.game.display.replay import Replay, replay_of
from play.game.laid import Laid
from play.workbench.actions import View
from play.workbench.quarrel import after_verdict, quarrel_of
from rulebook.content.edition import Edition, Reading, Side
from rulebook.content.narration import names_in, plain_names, whose
from rulebook.content.ruleset import Ruleset
from rulebook.display.buttons import Button, bar, go_button
from rulebook.display.layout import News, Press, bubble, lay_out
from rulebook.display.panes import Pane, Shown, pane, show_panes
from rulebook.engine.address import Fields, fields_of, query_of
from rulebook.engine.moves import Move
from rulebook.engine.table import CENTRE
from rulebook.views.common import workbench_url

LONGEST_ADDRESS = 4000


class Otherwise(NamedTuple):
    """The whole quarrel again, with one reading or house rule changed."""

    key: str  # As `both` names it.
    reading: Reading
    side: Side
    bench: Laid
    matters: bool
    only_the_turn: bool


@dataclass(frozen=True)
class BenchPage:
    bench: Laid
    view: View

    @property
    def edition(self) -> Edition:
        return self.bench.edition

    @property
    def caller(self) -> int:
        return self.bench.caller(self.view.get("who", ""))

    @cached_property
    def fields(self) -> Fields:
        bench = self.bench
        stepped_back = [("step", str(bench.number))] if bench.number < bench.last else []
        return [*fields_of(bench.record), *self._faces.items(), *stepped_back]

    @property
    def _faces(self) -> dict[str, str]:
        """Only if the cards themselves do not tell."""
        told = Ruleset.of_record(self.edition, self.bench.record).faces
        return {} if self.bench.faces == told else {"faces": self.bench.faces}

    def address(self, *keys: str) -> str:
        """With these parts of the view. Nothing, if it would be too long."""
        fields = [*self.fields, *((key, self.view[key]) for key in keys if self.view.get(key))]
        address = f"/try/{self.edition.slug}/?{query_of(fields)}"
        if self.view.get("usually"):
            address += "#odds"
        return address if len(address) <= LONGEST_ADDRESS else ""

    @property
    def link(self) -> str:
        return self.address("both", "usually", "count")

    @property
    def steps_to(self) -> str:
        both = {"both": self.both.key} if self.both else {}
        return workbench_url(self.bench.record, **self._faces, **both, step="")

    @property
    def method(self) -> str:
        """A form spells out commas, so it outgrows an address sooner than the link does."""
        return "get" if len(urlencode(self.fields)) < LONGEST_ADDRESS - 700 else "post"

    @property
    def title(self) -> str:
        same = (each.title for each in self.edition.quarrels if fields_of(each) == self.fields)
        return next(same, "Settle a quarrel")

    @property
    def quarrels(self) -> list[tuple[str, str]]:
        return [(each.title, workbench_url(each)) for each in self.edition.quarrels]

    @property
    def doubts(self) -> list[tuple[Reading, str]]:
        return [
            (each, workbench_url(each.sides[0].record, step=str(each.parting), both=name))
            for name, each in self.edition.readings.items()
        ]

    @cached_property
    def otherwise(self) -> list[Otherwise]:
        """Those that change who has the cards come first."""
        now, found = self.bench.step, []
        for reading, chosen in self.bench.ruleset.sides:
            for side in (side for side in reading.sides if side is not chosen):
                key = f"{reading.name}.{side.value}" if len(reading.sides) > 2 else reading.name
                other = self.bench.under(reading.name, side.value)
                in_turn = other.step._replace(table=other.step.table._replace(turn=now.table.turn))
                matters = other.step.outwardly != now.outwardly
                only_the_turn = in_turn.outwardly == now.outwardly
                found.append(Otherwise(key, reading, side, other, matters, only_the_turn))
        return sorted(found, key=lambda each: each.only_the_turn)

    @property
    def differing(self) -> list[Otherwise]:
        return [each for each in self.otherwise if each.matters and each is not self.both]

    @property
    def house_rules_differing(self) -> list[Otherwise]:
        return [each for each in self.differing if each.reading.house]

    @property
    def by_house_rule(self) -> bool:
        """One that is in force made a difference."""
        in_force = self.bench.record.start.readings
        return any(each.reading.name in in_force for each in self.house_rules_differing)

    @property
    def rivals(self) -> list[tuple[int, str]]:
        return self._rivals(self.bench)

    @property
    def dead_heats(self) -> list[tuple[Otherwise, int]]:
        """Where two have called and no tie is allowed: each house rule that would allow it."""
        bench = self.bench
        calls = bench.record.moves[bench.before_calls : bench.number]
        called = set() if self.rivals else {move.seat for move in calls if not move.rivals}
        return [
            (other, seat)
            for other in self.otherwise
            for seat, _ in self._rivals(other.bench)
            if other.reading.house and {seat, self.caller} == called
        ]

    def _rivals(self, bench: Laid) -> list[tuple[int, str]]:
        """Those with whom the caller could have tied, in place of the calls just made."""
        game = self.edition.game
        table = bench.steps[bench.before_calls].table
        call = Move(self.caller, game.chief_call)
        tied = bench.step.move.seats if bench.step.move else ()
        return [
            (seat, name)
            for seat, name in enumerate(names_in(self.bench.record), 1)
            if game.tie(table, call, seat) and tied != (call.seat, seat)
        ]

    @property
    def both(self) -> Otherwise | None:
        key = self.view.get("both")
        return next((each for each in self.otherwise if each.key == key), None) if key else None

    @cached_property
    def shown(self) -> Shown:
        if not (both := self.both):
            return show_panes(self.edition, self._pane(self.bench, "", self._presses()))
        ours = next(side for reading, side in self.bench.ruleset.sides if reading is both.reading)
        panes = self._pane(self.bench, ours.label, {}), self._pane(both.bench, both.side.label, {})
        return show_panes(self.edition, *panes)

    @property
    def replay(self) -> Replay:
        bench = self.bench
        told = bench.steps[bench.before_calls + 1 : bench.number + 1] or [bench.step]
        judged = ((step, "") for step in told if any(event.verdict for event in step.events))
        return replay_of(self.edition.slug, names_in(bench.record), 1, judged)

    @property
    def to_come(self) -> Pane | None:
        """The verdict on the calls that were taken back so that a card could be chosen."""
        judged = after_verdict(self.bench)
        return self._pane(judged, "", {}) if judged.number > self.bench.number else None

    @cached_property
    def quarrel(self) -> Laid:
        """Whole hands are shown and changed as they were at its start."""
        return quarrel_of(self.bench)

    @property
    def seats(self) -> list[tuple[int, str, object]]:
        seats = zip(plain_names(self.bench.record), self.quarrel.record.start.seats, strict=True)
        return [(number, name, seat) for number, (name, seat) in enumerate(seats, 1)]

    @property
    def buttons(self) -> list[Button]:
        """None is ever shut: a call that cannot count has a verdict too."""
        table, names = self.bench.step.table, names_in(self.bench.record)
        by = f"by {names[self.caller - 1]}"
        *offered, _ = bar(self.edition, table, names, self.caller, "go")
        buttons = [
            b._replace(verb=f"call {b.verb}", means=by, inert=False, quiet=False) for b in offered
        ]
        turn = self.edition.wording.verbs["turn"].label, f"by {names[table.turn - 1]}"
        go = ("Deal", "a card each") if table.dealing else turn
        return [*buttons, go_button(self.edition, "go", *go)]

    def _presses(self) -> dict[int, list[Press]]:
        pick = self.view.get("pick")
        presses = {
            n: [
                Press("face", f"who {n}", f"{name} calls", n == self.caller),
                Press("hand", f"move {n} turn", f"Turn {whose(name)} next card"),
                Press("slot", f"pick {n}", f"Choose {whose(name)} card", pick == str(n)),
            ]
            for n, name in enumerate(names_in(self.bench.record), 1)
        }
        if self.edition.game.has_centre and not self.bench.step.table.dealing:
            presses[CENTRE] = [Press("slot", "pick 0", "Choose the centre’s card", pick == "0")]
        return presses

    def _pane(self, bench: Laid, label: str, presses: dict[int, list[Press]]) -> Pane:
        """Calls made one after another are one quarrel, and are told together."""
        edition, names, last = self.edition, names_in(bench.record), bench.step
        told = bench.steps[bench.before_calls + 1 : bench.number + 1] or [last]
        events = tuple(event for step in told for event in step.events if not event.sat_down)
        whole = last._replace(before=told[0].before, events=events)
        bubbles = {
            seat: bubble(edition, step.move.verb, event.verdict)
            for step in told
            for event in step.events
            if step.move and event.verdict
            for seat in step.move.seats
        }
        traces = whole.before.faces if bench.before_calls < bench.number else ()
        moved = last.table.changes_since(whole.before)
        news = News(events, moved, traces=traces, bubbles=bubbles, presses=presses)
        if last.refusal and last.table.ending:  # Say again why it is over.
            ended = (e for s in bench.steps for e in s.events if e.kind in edition.game.conclusions)
            said = pane(edition, whole._replace(events=(last.refusal, *ended), refusal=None), names)
        else:
            said = pane(edition, whole, names)
        layout = lay_out(edition.game, last.table, names, news)
        return replace(said, layout=layout, label=label, refused=bool(last.refusal))
