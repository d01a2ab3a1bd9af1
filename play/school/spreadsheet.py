"""A class's results as CSV: a row for each pupil, and an empty cell for what they did not do."""

import csv
from io import StringIO

from play.school.activities import ACTIVITIES
from play.school.register import Work


def results_csv(work: list[Work]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(_row(Work(0, "", {})))
    writer.writerows(map(_no_formula, _row(each).values()) for each in work)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses the encoding.


def _row(work: Work) -> dict[str, object]:
    row: dict[str, object] = {"Nickname": work.nickname}
    for activity in ACTIVITIES.values():
        row |= activity.columns(work.answers)
    return row


def _no_formula(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
