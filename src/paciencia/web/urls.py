from django.urls import include, path

from paciencia.web import importing, offline, outages, pages
from paciencia.web.api import api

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
    path("", include("paciencia.web.operating.urls")),
]

handler400 = pages.bad_request
handler404 = pages.not_found
handler500 = outages.server_error
