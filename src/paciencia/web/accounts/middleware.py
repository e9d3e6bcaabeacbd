"""A form that is sent twice does its job once."""

import copy
import hashlib
import threading
import time
from dataclasses import dataclass, field
from typing import Final

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from paciencia.web.http.middleware import Handler
from paciencia.web.players.guests import browser_key

REMEMBERED_SECONDS: Final = 10


@dataclass(slots=True)
class _LastForm:
    """The last form that one browser sent with success."""

    expires_at: float
    digest: bytes = b""
    response: HttpResponse | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class RepeatedForms:
    """Answers the second of two equal forms from a browser with the response to the first.

    At a double click the browser drops the first response, often with the login that it carried.
    Run again, the form would say that the name is taken or the link used, or send a second mail.
    Each showing of a form has its own CSRF token, so one that is filled in anew is never equal.

    This comes before sessions and the CSRF check, whose cookies the first form may have changed.
    """

    def __init__(self, get_response: Handler) -> None:
        self._get_response = get_response
        self._lock = threading.Lock()
        self._by_browser: dict[str, _LastForm] = {}

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_form = request.method == "POST" and not request.path.startswith("/api/")
        browser = browser_key(request) if is_form else None
        if browser is None:
            return self._get_response(request)
        digest = hashlib.sha256(request.get_full_path().encode() + b" " + request.body).digest()
        last = self._last_form(browser)
        with last.lock:
            if last.response is not None and last.digest == digest:
                return copy.deepcopy(last.response)
            response = self._get_response(request)
            if response.status_code == 302 or settings.SESSION_COOKIE_NAME in response.cookies:
                last.digest, last.response = digest, copy.deepcopy(response)
                last.expires_at = time.monotonic() + REMEMBERED_SECONDS
            return response

    def _last_form(self, browser: str) -> _LastForm:
        now = time.monotonic()
        with self._lock:
            self._by_browser = {
                key: last
                for key, last in self._by_browser.items()
                if last.expires_at > now or last.lock.locked()
            }
            return self._by_browser.setdefault(browser, _LastForm(now + REMEMBERED_SECONDS))
