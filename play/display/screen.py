"""What the page of a game in play shows. It is given nothing that is face down."""

from collections import Counter
from typing import Any, NamedTuple

from play.bots import decisions
from play.solo.options import LIVE, names_for
from play.solo.snapshot import BLIND_AT, VISITOR
from play.storage.opening import Sitting
from rulebook.content.edition import Passage
from rulebook.content.narration import counted, whose, winners_line
from rulebook.display.layout import draw
from rulebook.display.stepper import tell_with_rule
from rulebook.engine.moves import Event

READ_MS = 2600  # At the live pace, how long a verdict stays.
LEARN_MS = 6000  # And how long when there is a new rule to read.
STOPPED = {
    "loop": "The cards keep coming round in the same order with no match, so we stopped the game.",
    "limit": "The game went on too long to keep, so we stopped it.",
}


class Button(NamedTuple):
    id: str
    verb: str
    label: str
    means: str
    key: str
    inert: bool


class GamePage:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.solo, self.edition = sitting, sitting.solo, sitting.edition
        self.game, self.table, self.scene = self.solo.game, self.solo.table, self.solo.at.scene
        self.names = names_for(len(self.table.seats))

    def context(self) -> dict[str, Any]:
        solo, scene, table, options = self.solo, self.scene, self.table, self.sitting.options
        goal = self.game.goal(table)
        context = {
            "url": self.sitting.saved.get_absolute_url(),
            "position": str(self.sitting.saved.position),
            "edition": self.edition,
            "goal": self._say(goal),
            "target": " ".join(goal.cards),
            "drawing": draw(
                table, self.names, self.game.has_centre, scene.events, scene.changes, scene.faces
            ),
            "now": [self.edition.tell(event, self.names) for event in scene.events],
            "notes": self._notes(),
            "lessons": self._lessons(),
            "log": [tell_with_rule(self.edition, e, self.names) for e in reversed(solo.at.log)],
            "live": options.pace == LIVE,
            "may_share": options.dealt,
            "first_winner": scene.first_winner,
        }
        if self.game.to_spot:  # What the mark beside the card shows, for those who listen.
            turned = (event for event in scene.events if event.kind == "turned")
            context["whose_turn"] = [whose(self.names[event.seats[0] - 1]) for event in turned]
        if options.pace == LIVE:
            context["margin"] = self._margin()
        if solo.closed:
            return context | {"end": self._end()}
        if options.hints:
            hint = goal._replace(kind=f"{goal.kind}-hint")
            context["hint"] = "" if solo.judged or solo.is_out else self._say(hint)
            context["missed"] = scene.missed and self._say(missed(scene.missed))
        if options.pace == LIVE:
            context["wait"] = self._wait()
        if solo.may_finish:
            context["finish"] = "Finish here" if table.winners else "Skip to the end"
            context["winners"] = table.winners and winners_line(table.winners, self.names)
        return context | {"buttons": self._buttons()}

    def _say(self, event: Event) -> str:
        return self.edition.tell(event, self.names).text

    def _buttons(self) -> tuple[Button, ...]:
        solo, verbs = self.solo, self.edition.wording.verbs
        turn = verbs["turn"]
        if self.scene.first_winner:
            label, means = "Play on", "for places"
        elif solo.judged:
            label, means = "Continue", "when you are ready"
        elif solo.go_on == "turn":
            label, means = turn.label, turn.means
        else:
            label, means = "Next card", f"{whose(self.names[self.table.turn - 1])} turn"
        buttons = [
            Button(call, call, verbs[call].label, verbs[call].means, verbs[call].key, solo.judged)
            for call in self.game.calls
        ]
        for name in self.game.turns[1:]:
            verb, stakes = verbs[name], self._stakes()
            buttons.append(
                Button(name, name, verb.label, stakes or verb.means, verb.key, not stakes)
            )
        return (*buttons, Button("go", solo.go_on, label, means, turn.key, False))

    def _stakes(self) -> str:
        """What announcing would win or lose, if the visitor may announce."""
        if self.solo.judged or not (bet := self.game.bet(self.table, VISITOR)):
            return ""
        if not decisions.chance(bet, decisions.as_seen(self.table), Counter(self.table.cards)):
            return f"Hopeless! You’d take {bet.gain}"
        return f"give {bet.shed}, or take {bet.gain}"

    def _notes(self) -> list[str]:
        scene, notes = self.scene, []
        if scene.beaten_by and not scene.blind:
            notes.append(f"{self.names[scene.beaten_by - 1]} was quicker this time.")
            if not scene.timed:
                odds = max(1, round(scene.chance_first * 10))
                notes[0] += f" You speak first in about {odds} in 10 races like this one."
        if scene.blind or (self.solo.judged and self.solo.tally.suspicion == BLIND_AT):
            notes.append(
                "After so many false calls, the bots get to speak before you. "
                "Each good call helps to put that right."
            )
        racing = not (self.solo.judged or self.solo.closed)
        if racing and self.table.settled and any(self.table.faces[1:]):
            notes.append("These cards have already been called.")
        return notes

    def _margin(self) -> str:
        """Times are shown only where there was a clock."""
        delays = [(s, ms) for s, ms in self.scene.delays if s != VISITOR or self.scene.timed]
        first = [d for n, d in enumerate(delays) if n < 2 or d[0] == VISITOR]
        return " ".join(f"{self.names[seat - 1]}: {ms} ms." for seat, ms in first)

    def _lessons(self) -> list[tuple[str, Passage]]:
        rules = self.edition.rules
        lessons = [("New rule", rules[rule]) for rule in self.scene.new_rules]
        if self.scene.first_heap:
            lessons.append(("There is a heap in the centre", rules[self.edition.about.centre_rule]))
        return lessons

    def _wait(self) -> str:
        """How many ms until the live game goes on by itself; or nothing, to await a choice."""
        solo, scene = self.solo, self.scene
        if solo.judged:
            if scene.first_winner:
                return ""
            return str(LEARN_MS if scene.new_rules or scene.first_heap else READ_MS)
        if shouts := solo.bot_shouts():
            return str(round(min(shouts).delay_ms))
        return "" if self.game.bet(self.table, VISITOR) else str(solo.level.beat_ms)

    def _end(self) -> dict[str, Any]:
        solo, options = self.solo, self.sitting.options
        tally, won = solo.tally, VISITOR in self.table.winners
        reasons = [self._say(event) for event in solo.at.conclusions]
        if solo.closed in STOPPED:
            reasons.append(STOPPED[solo.closed])
        deal = f", deal {options.seed}" if options.shared else ""
        outcome = "won" if won else "lost" if self.table.winners else "no winner"
        return {
            "result": self.sitting.saved.result,
            "won": won,
            "reasons": reasons,
            "tally": tally,
            "line": f"{self.edition.name}{deal}, {options.level}: {outcome} after "
            f"{counted(tally.cards, 'card')}. Calls: {tally.good + tally.beaten} good, "
            f"{tally.missed} missed, {tally.mistaken} mistaken.",
            "rules": [rule for rule in self.edition.rules.values() if rule.id in tally.rules],
            "again": {k: v for k, v in options.fields(self.edition.slug).items() if k != "level"},
            "level": options.level,
            "next_level": won and options.next_level,
        }


def missed(call: Event) -> Event:
    """The event that words a good call which was let pass."""
    return call._replace(kind=f"{call.kind}-missed")
