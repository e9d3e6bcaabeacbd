"""Searches under way. A browser asks again and again until its answer is ready.

A search is known by its question and by nothing else, so any server can take up the question.

What a table asks by itself, after each move, is searched in the background. Those searches go to
the workers one at a time and have limits of their own, so a player who asks for something never
waits for more than one of them, and is never refused because of them.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, Final, TypeVar

from paciencia.pool import ProcessPool
from paciencia.web import limits
from paciencia.web.coach import quota
from paciencia.web.coach.quota import Asker
from paciencia.web.jobs.workers import timed

T = TypeVar("T")
Search = Future[tuple[T, float]]
"""Comes to an answer, and the seconds that it cost."""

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
    def __init__(self, workers: ProcessPool) -> None:
        self._asked = _SearchQueue("on request", workers.submit, WAITING_THREADS)
        self._background = _SearchQueue("in the background", _OneAtATime(workers).submit, 1)

    def ask(
        self,
        key: Hashable,
        job: Callable[[], T],
        asker: Asker,
        is_final: Callable[[T], bool] = lambda _: True,
    ) -> T | None:
        """The job's answer if it is ready, or nearly so. Otherwise None, and the job goes on.

        `key` names the question. An answer is kept for the next asker only if it `is_final`.
        """
        return self._asked.ask(key, job, asker, is_final)

    def ask_in_background(self, key: Hashable, job: Callable[[], T], asker: Asker) -> T | None:
        # With only two workers, one search of each kind would leave none for anybody else.
        if asker in self._asked.askers():
            raise AlreadySearchingError
        return self._background.ask(key, job, asker, lambda _: True)


class _SearchQueue:
    """The searches of one priority, and their answers."""

    def __init__(
        self, name: str, submit: Callable[[Callable[[], Any]], Search[Any]], waiting_threads: int
    ) -> None:
        self._name = name
        self._submit = submit
        self._lock = threading.Lock()
        self._by_key: OrderedDict[Hashable, Search[Any]] = OrderedDict()
        self._uncharged: dict[Asker, Search[Any]] = {}
        self._may_wait = threading.Semaphore(waiting_threads)

    def askers(self) -> set[Asker]:
        with self._lock:
            return {asker for asker, search in self._uncharged.items() if not search.done()}

    def ask(
        self, key: Hashable, job: Callable[[], T], asker: Asker, is_final: Callable[[T], bool]
    ) -> T | None:
        search: Search[T] = self._by_key.get(key) or self._start(key, job, asker)
        if self._may_wait.acquire(blocking=False):
            wait([search], WAIT_SECONDS)
            self._may_wait.release()
        if not search.done():
            return None
        self._charge_ended()
        if search.exception() or not is_final(search.result()[0]):
            with self._lock:
                self._by_key.pop(key, None)
        return search.result()[0]

    def _start(self, key: Hashable, job: Callable[[], T], asker: Asker) -> Search[T]:
        self._charge_ended()
        quota.check(asker, self._name)
        with self._lock:
            if search := self._by_key.get(key):
                return search
            if asker in self._uncharged:
                raise AlreadySearchingError
            if len(self._uncharged) >= limits.SEARCHES_AT_ONCE:
                raise BusyError
            search = self._by_key[key] = self._uncharged[asker] = self._submit(partial(timed, job))
            if len(self._by_key) > ANSWERS_KEPT:
                self._by_key.popitem(last=False)
            return search

    def _charge_ended(self) -> None:
        """Charge for every search that has ended, whether or not its asker came back for it."""
        with self._lock:
            ended = {asker: search for asker, search in self._uncharged.items() if search.done()}
            for asker in ended:
                del self._uncharged[asker]
        for asker, search in ended.items():
            if not search.exception():
                quota.charge(asker, self._name, search.result()[1])


class _OneAtATime:
    """Hands the workers each job only when the one before it has ended."""

    def __init__(self, workers: ProcessPool) -> None:
        self._workers = workers
        self._last: Future[Any] = Future()
        self._last.set_result(None)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        outcome: Future[T] = Future()

        def pass_on(ended: Future[T]) -> None:
            if error := ended.exception():
                outcome.set_exception(error)
            else:
                outcome.set_result(ended.result())

        ahead, self._last = self._last, outcome
        ahead.add_done_callback(lambda _: self._workers.submit(job).add_done_callback(pass_on))
        return outcome
