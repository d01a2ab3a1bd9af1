from django.urls import path

from play.game.views import bots, lobby, review, share, table
from play.learn.views import lesson
from play.puzzles.views import puzzles
from play.school.views import bet, board, paper, pupil, way_in
from play.web.health import healthz
from play.workbench import bringing
from play.workbench import views as workbench

urlpatterns = [
    path("play/<uuid:pk>/", table.table),
    path("play/", lobby.lobby, name="play"),
    path("play/<uuid:pk>/review/", review.review, name="review"),
    path("play/<uuid:pk>/record.toml", review.record, name="record"),
    path("play/<uuid:pk>/share/", share.share, name="share"),
    path("play/<uuid:pk>/delete/", lobby.delete, name="delete"),
    path("play/clear/", lobby.clear, name="clear"),
    path("bots/", bots.bots, name="bots"),
    path("learn/<slug:game>/", lesson, name="lesson"),
    path("puzzles/<slug:game>/", puzzles, name="puzzles"),
    path("try/<slug:game>/", workbench.workbench, name="workbench"),
    path("try/<slug:game>/record.toml", workbench.record, name="workbench-record"),
    path("try/<slug:game>/play/", workbench.play_on, name="workbench-play"),
    path("play/<uuid:pk>/try/", workbench.what_if),
    path("replay/", bringing.replay, name="replay"),
    path("classroom/", paper.plan, name="classroom"),
    path("classroom/pupil-sheet/", paper.pupil_sheet, name="pupil-sheet"),
    path("classroom/answers/", paper.answers, name="answers"),
    path("classroom/bet/", bet.bet, name="bet"),
    path("class/", way_in.classes, name="classes"),
    path("class/<str:code>/", pupil.page),
    path("class/<str:code>/follow/", pupil.follow),
    path("class/<str:code>/board/", board.board),
    path("class/<str:code>/results.csv", board.results, name="results"),
    path("healthz", healthz),
]
