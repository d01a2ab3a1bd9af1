"""Every address of play/, a feature at a time."""

from django.urls import path
from django.views.decorators.http import require_safe

from play.game.views import lobby, review, table, why
from play.learn.views import lesson, old_stars
from play.puzzles.views import puzzles
from play.school.views import bet, board, paper, pupil, teach
from play.together import views as together
from play.web.health import healthz
from play.workbench import uploads
from play.workbench import views as workbench
from rulebook.views.caching import rendered_once

class_sheet = require_safe(board.for_teacher(paper.pupil_sheet))
class_answers = require_safe(board.for_teacher(paper.answers))

urlpatterns = [
    path("play/<uuid:pk>/", table.table),
    path("play/", lobby.lobby, name="play"),
    path("play/<uuid:pk>/review/", review.review, name="review"),
    path("play/<uuid:pk>/review/<int:again>-<int:seat>-<slug:verb>/", review.review),
    path("play/<uuid:pk>/why/<int:first>-<int:last>/", why.in_a_game),
    path("why/<str:sealed>/", why.at_a_table),
    path("play/<uuid:pk>/record.toml", review.record, name="record"),
    path("play/<uuid:pk>/share/", lobby.share, name="share"),
    path("play/<uuid:pk>/delete/", lobby.delete, name="delete"),
    path("play/clear/", lobby.clear, name="clear"),
    path("bots/", lobby.bots, name="bots"),
    path("learn/<slug:game>/", lesson, name="lesson"),
    path("learn/<slug:game>/old-stars/", old_stars, name="old-stars"),
    path("puzzles/<slug:game>/", puzzles, name="puzzles"),
    path("try/<slug:game>/", workbench.workbench, name="workbench"),
    path("try/<slug:game>/record.toml", workbench.record, name="workbench-record"),
    path("try/<slug:game>/play/", workbench.play_on, name="workbench-play"),
    path("play/<uuid:pk>/try/", workbench.what_if),
    path("replay/", uploads.replay, name="replay"),
    path("table/", together.open_table, name="open-table"),
    path("table/<str:code>/", together.table),
    path("table/<str:code>/poll/", together.poll),
    path("classroom/", teach.teach, name="classroom"),
    path("classroom/pupil-sheet/", rendered_once(paper.pupil_sheet), name="pupil-sheet"),
    path("classroom/answers/", rendered_once(paper.answers), name="answers"),
    path("classroom/bet/", bet.bet, name="bet"),
    path("class/", teach.teach, {"pupils_first": True}, name="classes"),
    path("class/<str:code>/", pupil.page),
    path("class/<str:code>/follow/", pupil.follow),
    path("class/<str:code>/board/", board.board),
    path("class/<str:code>/results.csv", board.results, name="results"),
    path("class/<str:code>/results.xlsx", board.results, name="workbook"),
    path("class/<str:code>/pupil-sheet/", class_sheet, name="class-sheet"),
    path("class/<str:code>/answers/", class_answers, name="class-answers"),
    path("healthz", healthz),
]
