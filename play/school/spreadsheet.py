"""A class's results as CSV: a row for each pupil, and an empty cell for what they did not do."""

import csv
from collections.abc import Sequence
from io import StringIO

from play.puzzles.asking import choices_for
from play.school import lesson
from play.school.lesson import Work, lesson_puzzles
from rulebook.content.library import edition_of


def results_csv(work: Sequence[Work]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(_row(Work(0, "", {})))
    writer.writerows(map(_no_formula, _row(each).values()) for each in work)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses the encoding.


def _row(work: Work) -> dict[str, object]:
    answers, deal = work.answers, work.answers.get("deal", {})
    outcome = deal.get("outcome", "not finished" if "began" in answers else "")
    row: dict[str, object] = {"Nickname": work.nickname, "Deal": outcome}
    row |= {f"{kind.title()} calls": deal.get(kind) for kind in ("good", "missed", "mistaken")}
    rights = []
    for number, (question, puzzle) in enumerate(lesson_puzzles().items(), 1):
        given, labels = answers.get(question), choices_for(edition_of(lesson.GAME), puzzle)
        row[f"Puzzle {number} answer"] = given and labels[given["choice"]]
        row[f"Puzzle {number} right"] = given and int(given["right"])
        rights += [given["right"]] if given else []
    return row | {
        "Puzzles right": sum(rights) if rights else None,
        "Guess at the bet": lesson.GUESSES.get(answers.get("guess", "")),
        f"Lucky tries in {lesson.TRIES}": sum(answers["tries"]) if "tries" in answers else None,
        "Reading before": lesson.ways().get(answers.get("before", "")),
        "Reading after": lesson.ways().get(answers.get("after", "")),
    }


def _no_formula(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
