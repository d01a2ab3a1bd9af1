from django.urls import include, path

from play.web.health import healthz

FEATURES = ("game", "learn", "puzzles", "workbench", "school")

urlpatterns = [
    *(path("", include(f"play.{feature}.urls")) for feature in FEATURES),
    path("healthz", healthz),
]
