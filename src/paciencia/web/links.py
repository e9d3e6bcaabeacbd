"""Links that leave the site, in mail or on a clipboard."""

from django.conf import settings
from django.http import HttpRequest


def site_url(request: HttpRequest) -> str:
    """With no slash at the end."""
    return settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
