"""A class's results: on its board, and as a spreadsheet. Each activity gives its columns."""

import csv
from io import BytesIO, StringIO

from xlsxwriter import Workbook

from play.models import Pupil, SavedGame, SchoolClass
from play.models.classes import Answers
from play.school.activities import ACTIVITIES
from play.school.lesson import Activity, Context, PupilLine, counted

Table = list[list[object]]


def work_that_counts(room: SchoolClass) -> dict[Pupil, Answers]:
    """In the order of joining. `game` is whether their game of the deal is still there."""
    pupils = room.pupils.filter(removed=False).order_by("pk").prefetch_related("answers")
    games = set(SavedGame.objects.filter(pupil__room=room).values_list("pupil", flat=True))
    return {pupil: counted(pupil.given()) | {"game": pupil.pk in games} for pupil in pupils}


def board_of(room: SchoolClass, activity: Activity) -> Context:
    """Nothing that the teacher has not revealed comes out of it."""
    work, in_view = work_that_counts(room), activity.slug in room.revealed or not activity.secret
    lines = [
        PupilLine(
            "Someone" if room.names_hidden else pupil.nickname + " (gone)" * pupil.left,
            "" if room.names_hidden else pupil.card,
            bool(activity.questions) and not activity.next_question(answers),
            activity.part(answers) if in_view else None,
        )
        for pupil, answers in work.items()
    ]
    if room.names_hidden:  # The order of joining would give them away.
        lines.sort(key=lambda line: (line.finished, str(line.shown)), reverse=True)
    results = activity.results([*work.values()], lines) if in_view else {}
    finished, gone = sum(line.finished for line in lines), sum(pupil.left for pupil in work)
    return {"pupils": lines, "finished": finished, "gone": gone, **results}


def results_table(room: SchoolClass) -> Table:
    """Headings; then a row for each pupil, with an empty cell for what they did not do."""
    activities = [activity.of(room) for activity in ACTIVITIES.values()]

    def cells(answers: Answers) -> Context:
        return dict(cell for each in activities for cell in each.columns(answers).items())

    work = work_that_counts(room).items()
    rows = ([pupil.nickname, *cells(answers).values()] for pupil, answers in work)
    return [["Nickname", *cells({})], *rows]


def as_csv(table: Table) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_no_formula, row) for row in table)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses the encoding.


def as_xlsx(table: Table) -> bytes:
    file = BytesIO()
    with Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        sheet, bold = book.add_worksheet("Results"), book.add_format({"bold": True})
        for number, row in enumerate(table):
            sheet.write_row(number, 0, row, None if number else bold)
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    return file.getvalue()


def _no_formula(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
