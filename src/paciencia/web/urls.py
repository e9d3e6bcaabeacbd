from django.urls import include, path

from paciencia.web.api import api
from paciencia.web.boards import views as importing
from paciencia.web.http import errors
from paciencia.web.play import offline
from paciencia.web.play import views as pages

urlpatterns = [
    # Patterns are tried in order, and nearly every request is for the API.
    path("api/v1/", api.urls),
    path("", pages.home, name="home"),
    path("play/<variant>", pages.play, name="play"),
    path("solve", importing.solve, name="solve"),
    path("solve/<variant>", importing.solve, name="solve"),
    path("", include("paciencia.web.accounts.urls")),
    path("", include("paciencia.web.daily.urls")),
    path("", include("paciencia.web.record.urls")),
    path("offline", offline.fallback, name="offline"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("", include("paciencia.web.ops.urls")),
]

handler400 = pages.bad_request
handler404 = pages.not_found
handler500 = errors.server_error
