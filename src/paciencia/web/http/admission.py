"""Admission: a few requests enter Django at a time, and the rest are refused before they pile up.

Whatever waits, for a slow client or for its turn, waits here in the event loop, at little cost.
Django runs in a few threads, each with its own connection to the database, and is handed a
request only when all of it has arrived.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Final
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.http import JsonResponse

from paciencia.web.http import errors, transfers
from paciencia.web.http.group_commit import GroupCommit
from paciencia.web.http.transfers import Application, Receive, Reply, Scope, Send
from paciencia.web.http.turns import FullError, Pool

RUNNING: Final = 8
WAITING: Final = 256
WAIT_SECONDS: Final = 2.0
FORMS_RUNNING: Final = 3
"""Passwords are hashed slowly, one at a time. A class that logs in must not stop play."""
FORMS_WAITING: Final = 64
DOWNLOADS: Final = 16

ENVIRON_KEY: Final = "paciencia.admission"


class Admission:
    """The ASGI application around Django's WSGI one."""

    def __init__(self, site: Application, groups: GroupCommit | None = None) -> None:
        threads = [ThreadPoolExecutor(1, "request") for _ in range(RUNNING)]
        self._threads = Pool(threads, WAITING, WAIT_SECONDS)
        self.shed = 0
        """Requests refused for want of room."""
        self._site, self._groups = site, groups
        self._forms = Pool([None] * FORMS_RUNNING, FORMS_WAITING)
        # All in one thread, so that downloads slow one another and not the players.
        self._downloads = Pool([ThreadPoolExecutor(1, "download")] * DOWNLOADS, may_wait=0)
        self._has_write_deadline = False

    @property
    def waiting(self) -> int:
        return self._threads.waiting + (self._groups.waiting if self._groups else 0)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._has_write_deadline:
            # Not before, since Granian opens its socket after it has loaded the application.
            self._has_write_deadline = True
            transfers.set_write_deadline(int(scope["server"][1]))
        environ = transfers.wsgi_environ(scope) | {ENVIRON_KEY: self}
        try:
            await transfers.read_body(environ, receive)
            reply = await self._answer(environ)
            if reply.stream:
                async with self._downloads.borrow() as thread:
                    await reply.send_stream(receive, send, thread)
                return
        except transfers.BodyError as error:
            reply = Reply.of(JsonResponse({"detail": error.detail}, status=error.status))
        except FullError:
            self.shed += 1
            reply = Reply.of(errors.busy(WSGIRequest(environ)))
        await reply.send(send)

    async def _answer(self, environ: WSGIEnvironment) -> Reply:
        if self._groups and (reply := await self._groups.answer(environ)):
            return reply
        if environ["REQUEST_METHOD"] != "POST" or environ["PATH_INFO"].startswith("/api/"):
            return await self._run(environ)
        async with self._forms.borrow():
            return await self._run(environ)

    async def _run(self, environ: WSGIEnvironment) -> Reply:
        async with self._threads.borrow() as thread:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(thread, Reply.from_django, self._site, environ)
