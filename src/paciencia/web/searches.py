"""Searches under way. A browser asks again and again until its answer is ready.

A search is known by its question and by nothing else, so any server can take up the question.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Final, TypeVar

from paciencia.web import limits
from paciencia.web.workers import Workers

T = TypeVar("T")

ANSWERS_KEPT: Final = 256
WAIT_SECONDS: Final = 0.3
"""Long enough for most answers to come back with the first request."""
WAITING_THREADS: Final = 3
"""The rest of the web threads stay free for moves and pages."""


class AlreadySearchingError(Exception):
    """This player has another search under way."""


class BusyError(Exception):
    """The queue is full."""


class Searches:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._lock = threading.Lock()
        self._by_key: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._by_asker: dict[str, Future[Any]] = {}
        self._may_wait = threading.Semaphore(WAITING_THREADS)

    def ask(
        self,
        key: Hashable,
        job: Callable[[], T],
        asker: str,
        is_final: Callable[[T], bool] = lambda _: True,
    ) -> T | None:
        """The job's answer if it is ready, or nearly so. Otherwise None, and the job goes on.

        `key` names the question. An answer is kept for the next asker only if it `is_final`.
        """
        search = self._find_or_start(key, job, asker)
        if self._may_wait.acquire(blocking=False):
            wait([search], WAIT_SECONDS)
            self._may_wait.release()
        if not search.done():
            return None
        if search.exception() or not is_final(search.result()):
            with self._lock:
                self._by_key.pop(key, None)
        return search.result()

    def _find_or_start(self, key: Hashable, job: Callable[[], T], asker: str) -> Future[T]:
        with self._lock:
            if search := self._by_key.get(key):
                return search
            self._by_asker = {who: it for who, it in self._by_asker.items() if not it.done()}
            if asker in self._by_asker:
                raise AlreadySearchingError
            if len(self._by_asker) >= limits.SEARCHES_AT_ONCE:
                raise BusyError
            search = self._workers.submit(job)
            self._by_key[key] = self._by_asker[asker] = search
            if len(self._by_key) > ANSWERS_KEPT:
                self._by_key.popitem(last=False)
            return search
