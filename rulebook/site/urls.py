from django.urls import include, path

urlpatterns = [path("", include("rulebook.urls")), path("", include("play.urls"))]

handler400 = "rulebook.views.errors.bad_request"
handler404 = "rulebook.views.errors.not_found"
handler500 = "rulebook.views.errors.server_error"
