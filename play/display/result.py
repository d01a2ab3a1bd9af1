"""How a game ended, in words."""

from dataclasses import dataclass

from play.display.cast import names_at
from play.solo.calls import Score
from play.solo.options import Options
from play.solo.sitting import Sitting
from rulebook.content.edition import Edition, Passage
from rulebook.content.narration import counted, ordinal, winners_line

STOPPED = {
    "loop": "The cards keep coming round in the same order with no match, so we stopped the game.",
    "limit": "The game went on too long to keep, so we stopped it.",
}


@dataclass(frozen=True)
class End:
    result: str
    won: bool
    reasons: list[str]
    score: Score
    line: str
    rules: list[Passage]
    again: dict[str, str]  # The fields of a game like this one, but for its level.
    level: str
    next_level: str | None


def result_of(sitting: Sitting, options: Options) -> str:
    """Nothing, while the game is still going."""
    table = sitting.table
    if not sitting.closed:
        return ""
    if not (table.ending or table.winners):
        return "Unfinished."
    names, place = names_at(options, len(table.seats)), table.place_of(sitting.seat)
    if place and place > 1:
        return f"You come {ordinal(place)}. {winners_line(table.winners, names, past=True)}"
    return winners_line(table.winners, names)


def end_of(edition: Edition, game_id: str, sitting: Sitting, options: Options, score: Score) -> End:
    table, tally, won = sitting.table, sitting.tally, sitting.seat in sitting.table.winners
    names = names_at(options, len(table.seats))
    reasons = [edition.tell(event, names).text for event in sitting.at.log.conclusions]
    if sitting.closed in STOPPED:
        reasons.append(STOPPED[sitting.closed])
    deal = f", deal {options.seed}" if options.shared else ""
    again = {k: v for k, v in options.fields(edition.slug).items() if k != "level"}
    if not options.dealt:  # The same table, from where the visitor took it over.
        again = {name: again[name] for name in ("game", "pace", "hints")}
        again |= {"review": game_id, "step": str(tally.joined), "seat": str(sitting.seat)}
    return End(
        result=result_of(sitting, options),
        won=won,
        reasons=reasons,
        score=score,
        line=f"{edition.name}{deal}, {options.level}: {_outcome(sitting)}. Calls: {score}.",
        rules=[rule for rule in edition.rules.values() if rule.id in tally.rules],
        again=again,
        level=options.level,
        next_level=options.next_level if won else None,
    )


def _outcome(sitting: Sitting) -> str:
    table, tally = sitting.table, sitting.tally
    after, place = f"after {counted(tally.cards, 'card')}", table.place_of(sitting.seat)
    if sitting.seat in table.winners:
        return f"won {after}"
    if place:
        return f"came {ordinal(place)} of {len(table.seats)}" + f", in a game won {after}" * bool(
            tally.cards
        )
    if tally.left is not None and tally.left < sitting.at.made:
        return f"out {after}"
    return f"{'lost' if table.winners else 'no winner'} {after}"
