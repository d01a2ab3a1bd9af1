from django.urls import path

from play.learn import views

urlpatterns = [
    path("learn/<slug:game>/", views.lesson, name="lesson"),
]
