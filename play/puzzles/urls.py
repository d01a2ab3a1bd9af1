from django.urls import path

from play.puzzles import views

urlpatterns = [
    path("puzzles/<slug:game>/", views.puzzles, name="puzzles"),
]
