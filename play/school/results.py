"""A class's results: on its board, and as a spreadsheet."""

import csv
from io import StringIO

from play.school.activities import ACTIVITIES
from play.school.lesson import Activity, Context, Line
from play.school.names import card_of
from play.school.register import Work


def board_of(activity: Activity, work: list[Work], revealed: bool, names_hidden: bool) -> Context:
    """Nothing that the teacher has not revealed comes out of it."""
    in_view = revealed or not activity.secret
    lines = [
        Line(
            each.pupil,
            "Someone" if names_hidden else each.nickname,
            "" if names_hidden else card_of(each.nickname),
            bool(activity.questions) and not activity.next_question(each.answers),
            activity.part(each.answers) if in_view else None,
        )
        for each in work
    ]
    if names_hidden:  # The order of joining would give them away.
        lines.sort(key=lambda line: (line.finished, str(line.shown)), reverse=True)
    results = activity.results([each.answers for each in work], lines) if in_view else {}
    return {"pupils": lines, "finished": sum(line.finished for line in lines), **results}


def results_csv(work: list[Work]) -> bytes:
    """A row for each pupil, and an empty cell for what they did not do."""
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
