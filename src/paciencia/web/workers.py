"""The processes that run the solver, so that a search never slows a page.

`ProcessPoolExecutor` will not do here: one dead worker breaks the whole of it, a hung one cannot
be stopped, and it waits for every search before it lets the server exit.
"""

import contextlib
import logging
import multiprocessing
import os
import queue
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from multiprocessing.connection import Connection
from typing import Any, Final, TypeVar

from paciencia import solver
from paciencia.processes import exit_with_parent

T = TypeVar("T")

NICENESS: Final = 10
HUNG_AFTER_SECONDS: Final = 120
"""Budgets are a few seconds of CPU time, which a busy machine hands out slowly."""

logger = logging.getLogger(__name__)


class WorkerError(Exception):
    """The job raised, or its worker died or hung."""


class Workers:
    """Runs jobs in order of arrival. It is for the callers to bound how many they submit."""

    def __init__(self, count: int, hung_after: float = HUNG_AFTER_SECONDS) -> None:
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._count = count
        self._hung_after = hung_after

    def start(self) -> None:
        for _ in range(self._count):
            threading.Thread(target=self._tend, args=(_Worker(),), daemon=True).start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """The job is pickled, so it must be a module's function or a `partial` of one."""
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return future

    def _tend(self, worker: "_Worker") -> None:
        while True:
            job, future = self._jobs.get()
            try:
                future.set_result(worker.run(job, self._hung_after))
            except Exception as error:
                future.set_exception(error)


class _Worker:
    """One process, which is replaced whenever it turns out to be dead or hung."""

    def __init__(self) -> None:
        self._spawn()

    def run(self, job: Callable[[], T], timeout: float) -> T:
        if not self._process.is_alive():
            self._spawn()
        try:
            self._pipe.send(job)
            if not self._pipe.poll(timeout):
                raise TimeoutError
            outcome: T | WorkerError = self._pipe.recv()
        except (EOFError, OSError) as error:
            self._process.kill()
            self._process.join()
            raise WorkerError("A solver process died or hung.") from error
        if isinstance(outcome, WorkerError):
            raise outcome
        return outcome

    def _spawn(self) -> None:
        # Forking would copy the web process's threads' locks and its database connections.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end,), name="solver", daemon=True)
        self._process.start()
        far_end.close()


def _work(pipe: Connection) -> None:
    exit_with_parent()
    # Ctrl-C reaches the whole process group, and it is for the server to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    solver.prepare()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Callable[[], T]) -> T | WorkerError:
    try:
        return job()
    except Exception as error:
        logger.exception("A search failed.")
        return WorkerError(repr(error))
