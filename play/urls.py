from django.urls import path

from play.views import classroom, health, lobby, review, table

urlpatterns = [
    path("play/<uuid:pk>/", table.table),
    path("play/", lobby.lobby, name="play"),
    path("play/<uuid:pk>/review/", review.review, name="review"),
    path("play/<uuid:pk>/record.toml", review.record, name="record"),
    path("play/<uuid:pk>/share/", table.share, name="share"),
    path("play/<uuid:pk>/delete/", lobby.delete, name="delete"),
    path("replay/", review.replay, name="replay"),
    path("bots/", lobby.bots, name="bots"),
    path("classroom/", classroom.plan, name="classroom"),
    path("classroom/pupil-sheet/", classroom.pupil_sheet, name="pupil-sheet"),
    path("classroom/answers/", classroom.answers, name="answers"),
    path("classroom/bet/", classroom.bet, name="bet"),
    path("healthz", health.healthz),
]
