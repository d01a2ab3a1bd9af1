"""How a game ended, in words."""

from dataclasses import dataclass

from play.display.cast import names_for
from play.solo.options import Options
from play.solo.sitting import VISITOR, Sitting
from play.solo.tally import Tally
from rulebook.content.edition import Edition, Passage
from rulebook.content.narration import counted, winners_line

STOPPED = {
    "loop": "The cards keep coming round in the same order with no match, so we stopped the game.",
    "limit": "The game went on too long to keep, so we stopped it.",
}


@dataclass(frozen=True)
class End:
    result: str
    won: bool
    reasons: list[str]
    tally: Tally
    line: str
    rules: list[Passage]
    again: dict[str, str]  # The fields of a game like this one, but for its level.
    level: str
    next_level: str | None


def result_of(sitting: Sitting) -> str:
    """Nothing, while the game is still going."""
    table = sitting.table
    if not sitting.closed:
        return ""
    if table.ending or table.winners:
        return winners_line(table.winners, names_for(len(table.seats)))
    return "Unfinished."


def end_of(edition: Edition, sitting: Sitting, options: Options) -> End:
    table, tally, won = sitting.table, sitting.tally, VISITOR in sitting.table.winners
    names = names_for(len(table.seats))
    reasons = [edition.tell(event, names).text for event in sitting.at.log.conclusions]
    if sitting.closed in STOPPED:
        reasons.append(STOPPED[sitting.closed])
    deal = f", deal {options.seed}" if options.shared else ""
    outcome = "won" if won else "lost" if table.winners else "no winner"
    return End(
        result=result_of(sitting),
        won=won,
        reasons=reasons,
        tally=tally,
        line=f"{edition.name}{deal}, {options.level}: {outcome} after "
        f"{counted(tally.cards, 'card')}. Calls: {tally.good + tally.beaten} good, "
        f"{tally.missed} missed, {tally.mistaken} mistaken.",
        rules=[rule for rule in edition.rules.values() if rule.id in tally.rules],
        again={k: v for k, v in options.fields(edition.slug).items() if k != "level"},
        level=options.level,
        next_level=options.next_level if won else None,
    )
