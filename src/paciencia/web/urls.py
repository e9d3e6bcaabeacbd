from django.urls import path

from paciencia.web import offline, pages
from paciencia.web.api import api

urlpatterns = [
    path("", pages.home, name="home"),
    path("play/<variant>", pages.play, name="play"),
    path("healthz", pages.health, name="health"),
    path("offline", offline.fallback, name="offline"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("api/v1/", api.urls),
]

handler400 = pages.bad_request
handler404 = pages.not_found
