"""Syncs and deals that arrive together share one thread and one of SQLite's transactions.

Nearly every request is one of these, and each writes. Apart, they spend more time on taking turns
at the interpreter, the write lock and the disk than on their work. No reply leaves before the
commit, so what is acknowledged is as safe as ever.
"""

import asyncio
import contextlib
import re
from concurrent.futures import ThreadPoolExecutor
from typing import Final
from wsgiref.types import WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db import Error, close_old_connections, connection, transaction

from paciencia.web.http.transfers import Reply
from paciencia.web.http.turns import Pool

GROUP_SIZE: Final = 32
GROUPS_WAITING: Final = 16
WAIT_SECONDS: Final = 2.0
GATHER_SECONDS: Final = 0.03
"""From the start of one group to that of the next, on a busy site."""
REST_SECONDS: Final = 0.005
"""After each group, however busy the site is, since other writers only poll for the lock."""
LONGEST_BODY: Final = 4096
"""A longer batch is replayed with no lock held."""

_PATH: Final = re.compile(r"/api/v1/(games/[^/]+/actions|deals/[^/]+)")


class GroupCommit:
    def __init__(self, site: WSGIHandler) -> None:
        self.waiting = 0
        self._site = site
        self._thread = Pool([ThreadPoolExecutor(1, "group")], GROUPS_WAITING, WAIT_SECONDS)
        self._open: list[WSGIEnvironment] = []
        self._replies: asyncio.Task[list[Reply] | None] | None = None
        """To the open group, if there is one."""
        self._not_before = 0.0

    async def answer(self, environ: WSGIEnvironment) -> Reply | None:
        """None if the request must run by itself. Nothing of it has then been stored."""
        length = environ.get("CONTENT_LENGTH", "0")
        is_short = length.isdecimal() and int(length) <= LONGEST_BODY
        if not (is_short and _PATH.fullmatch(environ["PATH_INFO"])):
            return None
        if self._replies is None or len(self._open) == GROUP_SIZE:
            self._open = []
            self._replies = asyncio.create_task(self._run(self._open))
        index = len(self._open)
        self._open.append(environ)
        self.waiting += 1
        replies = await asyncio.shield(self._replies)
        environ["wsgi.input"].seek(0)
        return replies[index] if replies else None

    async def _run(self, group: list[WSGIEnvironment]) -> list[Reply] | None:
        loop = asyncio.get_running_loop()
        async with contextlib.AsyncExitStack() as turn:
            try:
                thread = await turn.enter_async_context(self._thread.borrow())
                await asyncio.sleep(self._not_before - loop.time())
            finally:
                self.waiting -= len(group)
                if self._open is group:
                    self._replies = None
            began = loop.time()
            replies = await loop.run_in_executor(thread, self._commit, group)
            # A request that came alone shows a quiet site, where nobody need wait for company.
            if len(group) > 1 or self.waiting:
                self._not_before = max(began + GATHER_SECONDS, loop.time() + REST_SECONDS)
            return replies

    def _commit(self, group: list[WSGIEnvironment]) -> list[Reply] | None:
        if len(group) == 1:
            return [Reply.from_django(self._site, group[0])]
        try:
            with transaction.atomic():
                return [self._reply(environ) for environ in group]
        except Error:
            # Whatever it is will be met again, and answered and logged, when each runs by itself.
            close_old_connections()
            return None

    def _reply(self, environ: WSGIEnvironment) -> Reply:
        reply = Reply.within_transaction(self._site, dict(environ))
        # On a full disk SQLite may roll back unasked, and a commit would then succeed at nothing.
        is_intact = not connection.needs_rollback and connection.connection.in_transaction
        if reply.status >= 500 or not is_intact:
            raise Error("A request has broken its group's transaction.")
        return reply
