"""Lets a few requests into Django at a time, and turns the rest away before they pile up.

Granian's own queue has no end and cannot be seen from here. So it is given threads to spare, and
each request waits here instead, for one of a few seats. A seat is a connection to the database.
"""

import io
import queue
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Final
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Seat
from django.http import HttpResponse, HttpResponseBase, JsonResponse

from paciencia.web import limits, outages

SEATS: Final = 8
MAY_WAIT: Final = 256
WAIT_SECONDS: Final = 2.0
FORM_SEATS: Final = 3
"""Passwords are hashed slowly, one at a time. A class that logs in must not fill every seat."""
FORMS_MAY_WAIT: Final = 64
THREADS: Final = SEATS + MAY_WAIT + FORMS_MAY_WAIT + 56
"""The rest read bodies, send files and refuse."""
BYTES_HEARD_OUT: Final = 2 * 1024 * 1024


class Seats:
    """First come, first served."""

    def __init__(self, count: int, may_wait: int, wait_seconds: float) -> None:
        self.refused = 0
        self._unmade = count
        self._may_wait, self._wait_seconds = may_wait, wait_seconds
        self._lock = threading.Lock()
        self._free: list[Seat] = []
        self._line: deque[queue.SimpleQueue[Seat]] = deque()

    @property
    def waiting(self) -> int:
        return len(self._line)

    def take(self) -> Seat | None:
        with self._lock:
            if self._free:
                # The one used last still has the database's pages in its cache.
                return self._free.pop()
            if self._unmade:
                self._unmade -= 1
                seat = connections.create_connection(DEFAULT_DB_ALIAS)
                seat.inc_thread_sharing()
                return seat
            if len(self._line) >= self._may_wait:
                self.refused += 1
                return None
            turn: queue.SimpleQueue[Seat] = queue.SimpleQueue()
            self._line.append(turn)
        try:
            return turn.get(timeout=self._wait_seconds)
        except queue.Empty:
            with self._lock:
                if not turn.empty():
                    return turn.get()
                self._line.remove(turn)
                self.refused += 1
                return None

    def give_back(self, seat: Seat) -> None:
        with self._lock:
            if self._line:
                self._line.popleft().put(seat)
            else:
                self._free.append(seat)


seats = Seats(SEATS, MAY_WAIT, WAIT_SECONDS)


class Gate:
    def __init__(self, site: WSGIHandler) -> None:
        self._site = site
        self._forms_let_in = threading.Semaphore(FORM_SEATS + FORMS_MAY_WAIT)
        self._forms_seated = threading.Semaphore(FORM_SEATS)

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        if not _hear_out(environ):
            return _send(JsonResponse({"detail": "The request was cut short."}, status=400), start)
        if environ["REQUEST_METHOD"] != "POST" or environ["PATH_INFO"].startswith("/api/"):
            return self._seat(environ, start)
        if not self._forms_let_in.acquire(blocking=False):
            return _turn_away(environ, start)
        try:
            with self._forms_seated:
                return self._seat(environ, start)
        finally:
            self._forms_let_in.release()

    def _seat(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        seat = seats.take()
        if seat is None:
            return _turn_away(environ, start)
        connections[DEFAULT_DB_ALIAS] = seat
        try:
            response = self._site(environ, start)
            if not isinstance(response, HttpResponse):
                return _stream(response)
            response.close()
            # Granian sends a list in one step, where it would come back to Python for each piece.
            return [response.content]
        finally:
            del connections[DEFAULT_DB_ALIAS]
            seats.give_back(seat)


def _hear_out(environ: WSGIEnvironment) -> bool:
    """Read the body now, so that a slow sender holds no seat. False if it ends early."""
    stated = environ.get("CONTENT_LENGTH") or ""
    if not (stated.isdecimal() and 0 < int(stated) <= BYTES_HEARD_OUT):
        return True
    sent, environ["wsgi.input"] = environ["wsgi.input"], io.BytesIO()
    if int(stated) > limits.REQUEST_BYTES:
        # It will be refused, but closing on an unread body can cut the refusal off.
        while sent.read(limits.REQUEST_BYTES):
            pass
        return True
    body = sent.read(int(stated))
    environ["wsgi.input"] = io.BytesIO(body)
    return len(body) == int(stated)


def _turn_away(environ: WSGIEnvironment, start: StartResponse) -> list[bytes]:
    return _send(outages.unavailable(environ["PATH_INFO"], outages.BUSY), start)


def _send(response: HttpResponse, start: StartResponse) -> list[bytes]:
    # Not at the top, since it needs models, and this module is loaded before Django is set up.
    from paciencia.web.middleware import POLICY

    response["Content-Security-Policy"] = POLICY
    start(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [response.content]


def _stream(response: HttpResponseBase) -> Iterator[bytes]:
    """Nor does a slow reader hold a seat. A download of games opens a connection of its own."""
    try:
        yield from response
    finally:
        response.close()
        connections.close_all()
