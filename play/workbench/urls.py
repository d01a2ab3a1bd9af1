from django.urls import path

from play.workbench import bringing, views

urlpatterns = [
    path("try/<slug:game>/", views.workbench, name="workbench"),
    path("try/<slug:game>/record.toml", views.record, name="workbench-record"),
    path("try/<slug:game>/play/", views.play_on, name="workbench-play"),
    path("replay/", bringing.replay, name="replay"),
]
