"""What a class's board shows. Nothing that the teacher has not revealed comes out of it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from play.puzzles.asking import ask, right_answer
from play.puzzles.marking import miss
from play.school import lesson
from play.school.bet import Run
from play.school.bet_charts import dots_of, share_of
from play.school.lesson import Activity, Work, lesson_puzzles
from play.school.names import card_of
from rulebook.content.library import edition_of

ROWS_TO_A_TABLE = 10


class Line(NamedTuple):
    pupil: int
    name: str
    card: str
    began: bool  # Their game of the deal.
    finished: bool
    shown: Any  # Their part of the activity's results.


class Bar(NamedTuple):
    label: str
    number: int
    out_of: int


def board_of(
    activity: Activity, work: Sequence[Work], revealed: bool, names_hidden: bool
) -> dict[str, Any]:
    def lines(shown: Sequence[Any]) -> list[Line]:
        found = [
            Line(
                each.pupil,
                "Someone" if names_hidden else each.nickname,
                "" if names_hidden else card_of(each.nickname),
                "began" in each.answers,
                bool(activity.questions) and not activity.next_question(each.answers),
                part,
            )
            for each, part in zip(work, shown, strict=True)
        ]
        # The order of joining would give them away.
        hidden = sorted(found, key=lambda line: (line.finished, str(line.shown)), reverse=True)
        return hidden if names_hidden else found

    pupils = lines([each.answers.get("deal") if activity.slug == "deal" else None for each in work])
    board = {"pupils": pupils, "finished": sum(line.finished for line in pupils)}
    if activity.slug == "deal":
        return board | {"won": sum(line.shown["won"] for line in pupils if line.shown)}
    if not revealed:
        return board
    if activity.slug == "puzzles":
        marks = [[_right(each, question) for question in lesson.PUZZLES] for each in work]
        rows = lines(marks)
        tables = [rows[at : at + ROWS_TO_A_TABLE] for at in range(0, len(rows), ROWS_TO_A_TABLE)]
        return board | {"tables": tables} | _by_puzzle(marks)
    if activity.slug == "bet":
        runs = [Run.of(each.answers["tries"]) for each in work if "tries" in each.answers]
        vote = _vote(work, "guess", lesson.GUESSES)
        return board | {"vote": vote, "dots": dots_of(runs), "share": share_of(runs)}
    if activity.slug == "editor":
        votes = {when: _vote(work, when, lesson.ways()) for when in activity.questions}
        both = [each.answers for each in work if "after" in each.answers]
        return board | votes | {"changed": sum(a["before"] != a["after"] for a in both)}
    return board


def _right(work: Work, question: str) -> bool | None:
    return bool(work.answers[question]["right"]) if question in work.answers else None


def _by_puzzle(marks: Sequence[Sequence[bool | None]]) -> dict[str, Any]:
    columns = [[row[n] for row in marks] for n in range(len(lesson.PUZZLES))]
    bars = [
        Bar(f"Puzzle {n}", column.count(True), len(column) - column.count(None))
        for n, column in enumerate(columns, 1)
    ]
    misses = [bar.out_of - bar.number for bar in bars]
    if not any(misses):
        return {"bars": bars}
    worst, edition = misses.index(max(misses)), edition_of(lesson.GAME)
    puzzle = lesson_puzzles()[lesson.PUZZLES[worst]]
    return {
        "bars": bars,
        "tied": misses.count(misses[worst]) > 1,
        "miss": miss(edition, worst + 1, puzzle, right_answer(puzzle)),
        "asked": ask(edition, puzzle),
    }


def _vote(work: Sequence[Work], question: str, choices: Mapping[str, str]) -> list[Bar]:
    votes = [each.answers[question] for each in work if question in each.answers]
    return [Bar(label, votes.count(value), len(votes)) for value, label in choices.items()]
