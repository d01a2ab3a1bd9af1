"""What a class's board shows. Nothing that the teacher has not revealed comes out of it."""

from play.school.lesson import Activity, Context, Line
from play.school.names import card_of
from play.school.register import Work


def board_of(activity: Activity, work: list[Work], revealed: bool, names_hidden: bool) -> Context:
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
