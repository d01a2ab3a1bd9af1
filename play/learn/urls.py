from django.urls import path

from play.learn.views import lesson

urlpatterns = [
    path("learn/<slug:game>/", lesson, name="lesson"),
]
