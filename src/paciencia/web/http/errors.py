"""What the site says while it is too busy or its database is away: 503, and when to come back."""

import logging
import sys
from functools import cache
from typing import Final

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_noop
from django.views import defaults

BUSY: Final = gettext_noop("The site is very busy. Try again in a moment.")
NO_DATABASE: Final = gettext_noop(
    "The site cannot use its database just now. Try again in a moment."
)
RETRY_SECONDS: Final = 5

ERRORS: Final = (OperationalError, InterfaceError)
"""A lost connection, a lock held too long or a full disk: nothing that the request did wrong."""


def busy(request: HttpRequest) -> HttpResponse:
    return _unavailable(request, BUSY)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which it calls for a failure in a view or in any middleware."""
    if isinstance(sys.exception(), ERRORS):
        return _unavailable(request, NO_DATABASE)
    return defaults.server_error(request)


def _unavailable(request: HttpRequest, message: str) -> HttpResponse:
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=503, headers=headers)
    language = translation.get_language_from_request(request)
    return HttpResponse(_page(message, language), status=503, headers=headers)


@cache
def _page(message: str, language: str) -> str:
    with translation.override(language):
        return render_to_string("503.html", {"message": translation.gettext(message)})


def in_one_line(record: logging.LogRecord) -> bool:
    """A filter for the log. The cause of an outage is worth reading, and its traceback is not."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, ERRORS):
        record.msg, record.args = "The database failed: %s", (" ".join(str(error).split()),)
        record.exc_info = None
    return True
