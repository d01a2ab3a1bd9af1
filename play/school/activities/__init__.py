"""A class's activities, in order. Each has a file here, and a folder of templates."""

from play.school.activities.bet import BET
from play.school.activities.deal import DEAL
from play.school.activities.editor import EDITOR
from play.school.activities.puzzles import PUZZLES
from play.school.lesson import Activity

JOIN = Activity("join", "Join", "Join the class")  # These two ask nothing, so are only templates.
CLOSE = Activity("close", "Last question", "One last question")
ACTIVITIES = {each.slug: each for each in (JOIN, DEAL, PUZZLES, BET, EDITOR, CLOSE)}
