from django.urls import path

from paciencia.web.ops import admin, health, metrics

urlpatterns = [
    path("healthz", health.report, name="health"),
    path("metrics", metrics.report, name="metrics"),
    path("admin/", admin.site.urls),
]
