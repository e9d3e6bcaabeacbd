"""Hints in the making. A browser asks again and again until its answer is ready.

A search is known by its position and by nothing else, so any server can take up the question.
"""

import threading
from collections import OrderedDict
from concurrent.futures import Future, wait
from functools import partial
from typing import Final

from paciencia.coach import Hint, find_hint
from paciencia.rules import Position
from paciencia.solver.verdicts import Verdict
from paciencia.web import limits
from paciencia.web.workers import Workers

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
        self._by_position: OrderedDict[Position, Future[Hint]] = OrderedDict()
        self._by_asker: dict[str, Future[Hint]] = {}
        self._may_wait = threading.Semaphore(WAITING_THREADS)

    def hint(self, position: Position, asker: str) -> Hint | None:
        """The hint if it is ready, or nearly so. Otherwise None, and the search goes on."""
        search = self._find_or_start(position, asker)
        if self._may_wait.acquire(blocking=False):
            wait([search], WAIT_SECONDS)
            self._may_wait.release()
        if not search.done():
            return None
        # Neither a failure nor "could not tell" is kept, since another try may do better.
        if search.exception() or search.result().verdict is Verdict.UNKNOWN:
            with self._lock:
                self._by_position.pop(position, None)
        return search.result()

    def _find_or_start(self, position: Position, asker: str) -> Future[Hint]:
        with self._lock:
            if search := self._by_position.get(position):
                return search
            self._by_asker = {who: it for who, it in self._by_asker.items() if not it.done()}
            if asker in self._by_asker:
                raise AlreadySearchingError
            if len(self._by_asker) >= limits.SEARCHES_AT_ONCE:
                raise BusyError
            search = self._workers.submit(partial(find_hint, position))
            self._by_position[position] = self._by_asker[asker] = search
            if len(self._by_position) > ANSWERS_KEPT:
                self._by_position.popitem(last=False)
            return search
