from django.urls import path

from play.school.views import bet, board, paper, pupil, way_in

urlpatterns = [
    path("classroom/", paper.plan, name="classroom"),
    path("classroom/pupil-sheet/", paper.pupil_sheet, name="pupil-sheet"),
    path("classroom/answers/", paper.answers, name="answers"),
    path("classroom/bet/", bet.bet, name="bet"),
    path("class/", way_in.classes, name="classes"),
    path("class/<str:code>/", pupil.page),
    path("class/<str:code>/follow/", pupil.follow),
    path("class/<str:code>/board/", board.board),
    path("class/<str:code>/results.csv", board.results, name="results"),
]
