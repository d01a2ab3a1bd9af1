from django.urls import include, path

# Addresses are tried in order, and most requests are presses.
urlpatterns = [path("", include("play.urls")), path("", include("rulebook.urls"))]

handler400 = "rulebook.views.errors.bad_request"
handler404 = "rulebook.views.errors.not_found"
handler500 = "rulebook.views.errors.server_error"
