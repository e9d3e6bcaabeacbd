from django.urls import include, path

from paciencia.web.api import api
from paciencia.web.http import errors

_FEATURES = ("play", "boards", "accounts", "daily", "record", "ops")

urlpatterns = [
    # Patterns are tried in order, and nearly every request is for the API.
    path("api/v1/", api.urls),
    *(path("", include(f"paciencia.web.{feature}.urls")) for feature in _FEATURES),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
