"""What the site says while it is too busy or its database is away: 503, and when to come back."""

import logging
import sys
from functools import cache
from typing import Final

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

BUSY: Final = "The site is very busy. Try again in a moment."
NO_DATABASE: Final = "The site cannot use its database just now. Try again in a moment."
RETRY_SECONDS: Final = 5

ERRORS: Final = (OperationalError, InterfaceError)
"""A lost connection, a lock held too long or a full disk: nothing that the request did wrong."""


def unavailable(path: str, message: str) -> HttpResponse:
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=503, headers=headers)
    return HttpResponse(_page(message), status=503, headers=headers)


@cache
def _page(message: str) -> str:
    return render_to_string("503.html", {"message": message})


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which it calls for a failure in a view or in any middleware."""
    if isinstance(sys.exception(), ERRORS):
        return unavailable(request.path, NO_DATABASE)
    return defaults.server_error(request)


def in_one_line(record: logging.LogRecord) -> bool:
    """A filter for the log. The cause of an outage is worth reading, and its traceback is not."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, ERRORS):
        record.msg, record.args = "The database failed: %s", (" ".join(str(error).split()),)
        record.exc_info = None
    return True
