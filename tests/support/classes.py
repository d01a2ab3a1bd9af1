"""A pupil who answers over plain HTTP. The benchmark uses it too."""

import re
from random import Random

from tests.support.player import Player


def open_class(teacher: Player) -> str:
    """Returns the pupils' address."""
    teacher.ask("/class/")
    return teacher.ask("/class/", {}).header("Location").removesuffix("board/")


def join(pupil: Player, room: str) -> None:
    pupil.ask(room)
    pupil.ask(room, {})


def answer_at_random(pupil: Player, room: str, dice: Random) -> float | None:
    """The seconds that the press and the page after it took; or nothing, if nothing is asked."""
    page = pupil.ask(f"{room}?step=3").text  # The editor's second vote is at its last step.
    if not (choices := re.findall(r'name="answer" value="([\w-]+)"', page)):
        return None
    (question,) = re.findall(r'name="question" value="([\w-]+)"', page)
    sent = pupil.ask(room, {"question": question, "answer": dice.choice(choices)}, htmx=True)
    return sent.seconds + pupil.ask(sent.header("Location"), htmx=True).seconds
