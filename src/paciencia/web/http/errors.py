"""What the site says when it refuses a request: a page for people, and JSON for the API."""

import logging
import sys
from functools import cache
from typing import Final

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext, gettext_noop
from django.views import defaults

from paciencia.web.languages import browsers_language

BUSY: Final = gettext_noop("The site is very busy. Try again in a moment.")
NO_DATABASE: Final = gettext_noop(
    "The site cannot use its database just now. Try again in a moment."
)
RETRY_SECONDS: Final = 5

DATABASE_ERRORS: Final = (OperationalError, InterfaceError)
"""A lost connection, a lock held too long or a full disk: nothing that the request did wrong."""


class NotFoundError(Http404):
    """Unlike Django's own, its message is for the player."""


def refuse(request: HttpRequest, status: int, message: str) -> HttpResponse:
    """The API answers in English. A page translates the message, unless that has been done."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    template = "404.html" if status == 404 else "400.html"
    with translation.override(_language(request)):
        return render(request, template, {"message": gettext(message)}, status=status)


def _language(request: HttpRequest) -> str:
    """A request may fail before its language is chosen."""
    return getattr(request, "LANGUAGE_CODE", None) or browsers_language(request)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, NotFoundError):
        return refuse(request, 404, str(exception))
    return refuse(request, 404, gettext_noop("There is nothing at this address."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 400, gettext_noop("The server could not make sense of this request."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = gettext_noop(
        "That form is out of date. Go back, reload the page and try again. "
        "Accounts need cookies to be allowed."
    )
    return refuse(request, 403, message)


def busy(request: HttpRequest) -> HttpResponse:
    return _unavailable(request, BUSY)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which it calls for a failure in a view or in any middleware."""
    if isinstance(sys.exception(), DATABASE_ERRORS):
        return _unavailable(request, NO_DATABASE)
    with translation.override(_language(request)):
        return defaults.server_error(request)


def _unavailable(request: HttpRequest, message: str) -> HttpResponse:
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=503, headers=headers)
    return HttpResponse(_page(message, _language(request)), status=503, headers=headers)


@cache
def _page(message: str, language: str) -> str:
    with translation.override(language):
        return render_to_string("503.html", {"message": gettext(message)})


def shorten_database_errors(record: logging.LogRecord) -> bool:
    """A filter for the log. The cause of an outage is worth reading, and its traceback is not."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, DATABASE_ERRORS):
        record.msg, record.args = "The database failed: %s", (" ".join(str(error).split()),)
        record.exc_info = None
    return True
