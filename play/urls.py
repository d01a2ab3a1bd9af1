from django.urls import include, path

from play.web.health import healthz

FEATURES = ("game", "learn", "puzzles", "workbench", "together", "school")

urlpatterns = [
    *(path("", include(f"play.{feature}.urls")) for feature in FEATURES),
    path("healthz", healthz),
]
