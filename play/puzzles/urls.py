from django.urls import path

from play.puzzles.views import puzzles

urlpatterns = [
    path("puzzles/<slug:game>/", puzzles, name="puzzles"),
]
