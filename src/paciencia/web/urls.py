from django.urls import include, path

from paciencia.web import importing, offline, outages, pages
from paciencia.web.api import api
from paciencia.web.daily import pages as daily
from paciencia.web.record import pages as record

urlpatterns = [
    # Patterns are tried in order, and nearly every request is for the API.
    path("api/v1/", api.urls),
    path("", pages.home, name="home"),
    path("play/<variant>", pages.play, name="play"),
    path("solve", importing.solve, name="solve"),
    path("solve/<variant>", importing.solve, name="solve"),
    path("", include("paciencia.web.accounts.urls")),
    path("daily", daily.overview, name="dailies"),
    path("daily/<variant>", daily.table, name="daily"),
    path("daily/<variant>/<date>", daily.table, name="daily"),
    path("daily/<variant>/<date>/results", daily.standings, name="daily-results"),
    path("record", record.latest, name="record"),
    path("record/<variant>", record.of_variant, name="record"),
    path("replay/<slug:id>", record.replay, name="replay"),
    path("offline", offline.fallback, name="offline"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("", include("paciencia.web.operating.urls")),
]

handler400 = pages.bad_request
handler404 = pages.not_found
handler500 = outages.server_error
