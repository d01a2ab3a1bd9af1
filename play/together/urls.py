from django.urls import path

from play.together import views

urlpatterns = [
    path("table/", views.open_table, name="open-table"),
    path("table/<str:code>/", views.table),
    path("table/<str:code>/poll/", views.poll),
]
