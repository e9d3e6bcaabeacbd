from django.urls import path

from paciencia.web.play import offline, views

urlpatterns = [
    path("", views.home, name="home"),
    path("play/<variant>", views.play, name="play"),
    path("offline", offline.fallback, name="offline"),
    path("offline/pages", offline.pages, name="offline-pages"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
]
