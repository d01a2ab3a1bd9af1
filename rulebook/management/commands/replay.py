import json
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from rulebook.content.library import edition_of
from rulebook.content.narration import OURS, plain_names, winners_line
from rulebook.display.lines import tell_with_rule
from rulebook.display.questions import unknown_kinds
from rulebook.engine.moves import Event
from rulebook.engine.reader import read_record
from rulebook.engine.record import Record, RefusedMove
from rulebook.engine.steps import Step, beats_of
from rulebook.text.toml_text import MOST_BYTES, BadRecord


class Command(BaseCommand):
    help = "Replay records, and tell each game in words."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one line for each file")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        failed = False
        for path in files:
            try:
                record = _read(path)
                steps = _replay(record)
            except BadRecord as error:
                failed = True
                if options["json"]:
                    self.stdout.write(json.dumps({"error": str(error)}))
                else:
                    self.stderr.write(f"{path}: {error}")
                continue
            if options["json"]:
                self.stdout.write(_as_json(record, steps))
            else:
                self.stdout.write(_words(path, record, steps))
        if failed:
            sys.exit(1)


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            record = read_record(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise BadRecord(f"Cannot read {path}: {error.strerror}.") from None
    for problem in unknown_kinds(record):
        raise BadRecord(problem)
    return record


def _replay(record: Record) -> list[Step]:
    try:
        played = list(record.replay())
    except RefusedMove as refused:
        own = edition_of(record.game.slug)
        raise BadRecord(own.tell_refusal(refused, record, plain_names(record))) from None
    return [Step(before, *after) for (before, _), after in pairwise(played[:1] + played)]


def _marked(record: Record, event: Event) -> str:
    """A house rule is another book's, so it is not marked as a ruling of ours."""
    told = tell_with_rule(edition_of(record.game.slug), event, plain_names(record))
    ours = any(not ruling.house for ruling in told.rulings) if told.departs else told.ours
    return f"{told.text}{' [house rule]' if told.departs else ''}{OURS if ours else ''}"


def _as_json(record: Record, steps: list[Step]) -> str:
    own, table = edition_of(record.game.slug), steps[-1].table
    return json.dumps(
        {
            "seats": [{"hand": seat.hand, "pile": seat.pile} for seat in table.seats],
            "centre": table.centre,
            "turn": None if table.ending else table.turn,
            "ending": table.ending,
            "winners": table.winners,
            "events": [
                {
                    "rule": event.rule,
                    "rules": event.rules,
                    "rulings": event.rulings,
                    "words": [own.clauses[clause].words for clause in event.clauses],
                    "text": _marked(record, event),
                }
                for step in steps
                for event, *_ in beats_of(step)
            ],
        }
    )


def _words(path: Path, record: Record, steps: list[Step]) -> str:
    own, names, table = edition_of(record.game.slug), plain_names(record), steps[-1].table
    events = (event for step in steps for event in step.events)
    told = [f"{path}: {record.title or own.name}"]
    told += [f"  {_marked(record, e)} ({', '.join(e.rules + e.rulings)})" for e in events]
    if table.ending or table.winners:
        told.append(f"  {winners_line(table.winners, names)}")
    if not table.ending:
        told.append("  The record stops before the game has ended.")
    return "\n".join(told)
