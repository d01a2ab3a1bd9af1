from django.urls import path

from play.views import bet, bots, classroom, health, lobby, record, replay, review, share, table

urlpatterns = [
    path("play/<uuid:pk>/", table.table),
    path("play/", lobby.lobby, name="play"),
    path("play/<uuid:pk>/review/", review.review, name="review"),
    path("play/<uuid:pk>/record.toml", record.record, name="record"),
    path("play/<uuid:pk>/share/", share.share, name="share"),
    path("play/<uuid:pk>/delete/", lobby.delete, name="delete"),
    path("play/clear/", lobby.clear, name="clear"),
    path("replay/", replay.replay, name="replay"),
    path("bots/", bots.bots, name="bots"),
    path("classroom/", classroom.plan, name="classroom"),
    path("classroom/pupil-sheet/", classroom.pupil_sheet, name="pupil-sheet"),
    path("classroom/answers/", classroom.answers, name="answers"),
    path("classroom/bet/", bet.bet, name="bet"),
    path("healthz", health.healthz),
]
