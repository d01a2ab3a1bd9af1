"""The few words under the table: what has just happened, and what the table is waiting for.

The words for each event are the `[briefs]` of a game's wording.toml.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from play.game.display.cast import Viewer
from play.sitting.options import Options
from play.sitting.pressing import TOO_LATE
from play.sitting.race import Voice
from play.sitting.sitting import Sitting
from play.sitting.snapshot import Phase
from play.sitting.tally import BLIND_AT, Outcome
from rulebook.content.edition import Edition
from rulebook.content.narration import YOU, Names, counted, whose, winners_line
from rulebook.display.layout import bubble
from rulebook.display.lines import Told, tell_with_rule
from rulebook.engine.moves import Event, Events, Verdict


class Headline(NamedTuple):
    text: str
    told: Told  # The event whose rule it links to, with the rulings of the whole move.
    verdict: str


def worth_telling(sitting: Sitting) -> list[Voice]:
    """Every call that moved cards, and every person's."""
    return [
        voice
        for voice in sitting.so_far.voices
        if voice.events and (voice.verdict is not Verdict.IGNORED or voice.seat in sitting.people)
    ]


def headlines(edition: Edition, sitting: Sitting, viewer: Viewer) -> list[Headline]:
    """The calls; or else the card just turned."""
    if voices := worth_telling(sitting):
        return [_verdict(edition, sitting, viewer, voice) for voice in voices]
    events = tuple(event for event in sitting.at.news.events if not event.shuffled)
    played = sitting.at.made > sitting.tally.joined
    return [_headline(edition, events, viewer.names)] if events and played else []


def _verdict(edition: Edition, sitting: Sitting, viewer: Viewer, voice: Voice) -> Headline:
    """It begins with who spoke, unless its first sentence says so or the viewer alone did."""
    line, name = _headline(edition, voice.events, viewer.names), viewer.names[voice.seat - 1]
    in_first_sentence = re.match(rf"[^.]*(?<!\w){re.escape(name)}(?!\w)", line.text)
    named = voice.verb in sitting.game.calls and in_first_sentence
    if named or (name == YOU and len(worth_telling(sitting)) == 1):
        return line
    shout = bubble(edition, voice.verb, voice.verdict).text
    return line._replace(text=f"{name} called “{shout}” {line.text}")


def _headline(edition: Edition, events: Events, names: Names) -> Headline:
    told = [tell_with_rule(edition, event, names) for event in events]
    at = next((n for n, event in enumerate(events) if event.verdict), len(events) - 1)
    verdict = events[at].verdict or ""
    at = next((n for n, each in enumerate(told) if each.departs), at)
    rulings = (
        told[at].rulings if told[at].departs else tuple(r for each in told for r in each.rulings)
    )[:1]
    chief = told[at]._replace(rules=told[at].rules[:1], rulings=rulings)
    return Headline(edition.tell_briefly(events, names), chief, verdict)


def note(edition: Edition, sitting: Sitting, viewer: Viewer, hints: bool) -> str:
    """The one thing most worth adding, for this viewer."""
    news, race, names = sitting.at.news, sitting.so_far, viewer.names
    if {*news.too_late} & {*viewer.seats}:
        return TOO_LATE
    if news.forestalled and sitting.table.turn in viewer.seats:
        return f"Someone called before you could {news.forestalled}."
    for shout in race.waiting:
        if shout.seat in viewer.seats and shout.goes_last:
            return _held_back(names[shout.seat - 1])
    times = _times(sitting, names)
    own_voices = [voice for voice in race.voices if voice.seat in viewer.seats]
    about = [said for voice in own_voices if (said := _about(sitting, names, voice))]
    if times and len(viewer.seats) < len(sitting.people):  # Apart, nobody saw who was first.
        return " ".join([times, *about])
    if said := " ".join([*_beaten(sitting, names, own_voices), *about]) or times:
        return said
    own = [event for event in news.missed if event.seat in viewer.seats]
    if hints and own and not any(voice.outcome for voice in race.voices):
        also = "".join(f" {names[event.seat - 1]} missed a call too." for event in own[1:])
        return edition.tell(missed(own[0]), names) + also
    return ""


def prompt(edition: Edition, sitting: Sitting, viewer: Viewer, waits: bool) -> str:
    """A wait always has words, and they are the same whether or not there is a call to make."""
    table, names, just_won = sitting.table, viewer.names, sitting.so_far.first_winner
    could_call = any(sitting.could_call(seat) for seat in viewer.seats)
    if table.winners and (just_won or sitting.all_out):
        return winners_line(table.winners, names, past=not just_won)
    if sitting.phase is Phase.VERDICT:
        return "" if not waits else "Call, or go on." if could_call else "Go on."
    if table.turn in sitting.people:
        turn = whose(names[table.turn - 1])
        then = "Call, or turn a card." if could_call else "Turn your top card."
        return f"{turn[0].upper()}{turn[1:]} turn. {then if table.turn in viewer.seats else ''}"
    if viewer.seats and all(table.seat(seat).out for seat in viewer.seats):
        return _when_out(edition, sitting, viewer)
    # Against the clock, words that came only with a wait would point to a match.
    if waits or (could_call and sitting.against_the_clock and not sitting.live):
        return "Call, or go on." if could_call else "Go on."
    return ""


def _when_out(edition: Edition, sitting: Sitting, viewer: Viewer) -> str:
    game, out = sitting.game, "You are out."
    for call in game.calls:
        if any(not game.advice(sitting.table, seat, call).verdict for seat in viewer.seats):
            label = edition.wording.verbs[call].label
            out = f"You have no cards, but a right “{label}” brings you back in."
    return f"{out} Go on, or skip to the end." if sitting.all_out else out


def hint(edition: Edition, sitting: Sitting, viewer: Viewer, options: Options) -> str:
    """When each call would be good. Why one cannot count is said even with hints off."""
    alike = edition.about.alike.get(options.faces, "")
    if sitting.phase is not Phase.RACE:
        return alike
    game, table = sitting.game, sitting.table
    advice = (game.advice(table, seat, call) for seat in viewer.seats for call in game.calls)
    wanted = (each for each in advice if options.hints or each.verdict is Verdict.IGNORED)
    # Advice that holds for anyone is given once, to "you".
    anyone = (YOU,) * len(table.seats)
    said = dict.fromkeys(edition.tell(e, viewer.names if e.verdict else anyone) for e in wanted)
    return " ".join(filter(None, (alike, *said)))


def missed(call: Event) -> Event:
    """The event that words a good call which was let pass."""
    return call._replace(kind=f"{call.kind}-missed")


def seconds(ms: int) -> str:
    return f"{ms / 1000:.2f} s"


def _about(sitting: Sitting, names: Names, voice: Voice) -> str:
    form, name = sitting.tally.form(voice.seat), names[voice.seat - 1]
    if voice.outcome is Outcome.MISTAKEN and not form.blind:
        more = counted(BLIND_AT - form.suspicion, "more mistake")
        return f"After {more}, {_within(name)} will have to let others call first."
    if voice.outcome and (voice.held_back or form.blind):
        return _held_back(name)
    if voice.outcome is Outcome.HEAD_START:
        return "You were quicker, but a head start won."
    if voice.outcome is Outcome.LATE:
        return "Your call arrived late, after the verdict. It still counts as a good call."
    return ""


def _within(name: str) -> str:
    return "you" if name == YOU else name


def _held_back(name: str) -> str:
    return f"After so many mistakes, others call before {_within(name)}. Good calls mend that."


def _times(sitting: Sitting, names: Names) -> str:
    """Everyone's or nobody's. A patient bot has none, and is not in the race."""
    people, voices = sitting.people, sitting.so_far.voices
    racing = [voice for voice in voices if voice.seat in people or not sitting.level.patient]
    timed = [f"{names[v.seat - 1]} {seconds(v.ms)}" for v in racing if v.ms is not None]
    raced = sitting.against_the_clock or len(people) > 1
    watched = sitting.live or any(voice.seat in people for voice in racing)
    return ", ".join(timed) + "." if raced and watched and 0 < len(timed) == len(racing) else ""


def _beaten(sitting: Sitting, names: Names, own: list[Voice]) -> Iterator[str]:
    """Whoever won is named once; and then each right call that lost, with its time."""
    lost = [v for v in own if v.outcome is Outcome.BEATEN and not v.held_back]
    for first in dict.fromkeys(sitting.so_far.winner(voice.verb) for voice in lost):
        behind = [voice for voice in lost if sitting.so_far.winner(voice.verb) == first]
        took = {names[voice.seat - 1]: voice.ms for voice in behind if voice.ms is not None}
        who = _within(names[first.seat - 1])
        if first.ms is None or len(took) < len(behind):
            others = " and ".join(names[v.seat - 1] for v in behind if names[v.seat - 1] != YOU)
            yield f"Right{others and ', '}{others}, but {who} called first."
            continue
        did = "had it" if first.verdict is Verdict.GOOD else "called"
        yield f"Right, but {who} {did} in {seconds(first.ms)}."
        for name, ms in took.items():
            yield f"{name} took {'a hair longer' if ms - first.ms < 10 else seconds(ms)}."
