from django.urls import path

from paciencia.web.operating import health

urlpatterns = [path("healthz", health.report, name="health")]
