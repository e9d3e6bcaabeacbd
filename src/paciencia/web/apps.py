from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "paciencia.web"
    label = "paciencia"
    default_auto_field = "django.db.models.BigAutoField"
