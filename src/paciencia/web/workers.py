"""The processes that run the solver, so that a search never slows a page.

`ProcessPoolExecutor` will not do here: one dead worker breaks the whole of it, a hung one cannot
be stopped, and it waits for every search before it lets the server exit.
"""

import contextlib
import ctypes
import logging
import multiprocessing
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from multiprocessing.connection import Connection
from typing import Any, Final, TypeVar

from paciencia import solver
from paciencia.processes import exit_with_parent, interrupts_held

T = TypeVar("T")

NICENESS: Final = 10
HUNG_AFTER_SECONDS: Final = 120
"""Budgets are a few seconds of CPU time, which a busy machine hands out slowly."""
START_SECONDS: Final = 600
"""With no cache that it can write, each worker compiles the solver for itself."""
PULSE_SECONDS: Final = 1
"""How often a worker says that it is still starting, which tells a slow start from a hung one."""
LOOK_SECONDS: Final = 1
"""How often an idle worker is looked at, and so how fast one that cannot start is tried again."""
_PR_SET_PDEATHSIG: Final = 1

logger = logging.getLogger(__name__)


class WorkerError(Exception):
    """The job raised, or its worker died or hung."""


class Workers:
    """Runs jobs in order of arrival. It is for the callers to bound how many they submit."""

    def __init__(self, count: int, hung_after: float = HUNG_AFTER_SECONDS) -> None:
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._workers = [_Worker() for _ in range(count)]
        self._hung_after = hung_after

    @property
    def count(self) -> int:
        return len(self._workers)

    @property
    def alive(self) -> int:
        """Those that run, other than any still starting in the place of one that failed to."""
        return sum(worker.is_sound for worker in self._workers)

    @property
    def busy(self) -> int:
        return sum(worker.is_busy for worker in self._workers)

    @property
    def waiting(self) -> int:
        """Jobs that no worker has taken yet."""
        return self._jobs.qsize()

    @property
    def replaced(self) -> int:
        """How many have died or hung since the start."""
        return sum(worker.replacements for worker in self._workers)

    def start(self) -> None:
        for worker in self._workers:
            spawned = threading.Event()
            threading.Thread(target=self._tend, args=(worker, spawned), daemon=True).start()
            spawned.wait()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """The job is pickled, so it must be a module's function or a `partial` of one."""
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return future

    def _tend(self, worker: "_Worker", spawned: threading.Event) -> None:
        try:
            worker.spawn()
        finally:
            spawned.set()
        while True:
            try:
                job, future = self._jobs.get(timeout=LOOK_SECONDS)
            except queue.Empty:
                # With no memory or no processes to be had, it stays dead until the next look.
                with contextlib.suppress(OSError):
                    worker.revive()
                continue
            try:
                future.set_result(worker.run(job, self._hung_after))
            except Exception as error:
                future.set_exception(error)


class _Worker:
    """One process, which is replaced whenever it turns out to be dead or hung."""

    def __init__(self) -> None:
        self.is_busy = False
        self.replacements = 0
        self._process: multiprocessing.process.BaseProcess | None = None
        self._has_started = False
        self._last_one_started = True

    @property
    def is_sound(self) -> bool:
        is_alive = self._process is not None and self._process.is_alive()
        return is_alive and (self._has_started or self._last_one_started)

    def run(self, job: Callable[[], T], timeout: float) -> T:
        self.is_busy = True
        try:
            self.revive()
            self._wait_for_start(silence=timeout)
            self._pipe.send(job)
            outcome: T | WorkerError = self._receive(timeout)
        except (EOFError, OSError) as error:
            if self._process:
                self._process.kill()
                self._process.join()
            raise WorkerError("A solver process died or hung.") from error
        finally:
            self.is_busy = False
        if isinstance(outcome, WorkerError):
            raise outcome
        return outcome

    def revive(self) -> None:
        with contextlib.suppress(EOFError, OSError):
            self._wait_for_start(silence=0)
        # At exit the workers are ended on purpose, and a new one would hold the server up.
        if self._process and not self._process.is_alive() and threading.main_thread().is_alive():
            logger.warning("Replacing a solver process that ended with %s.", self._process.exitcode)
            self.replacements += 1
            self._last_one_started, self._has_started = self._has_started, False
            self.spawn()

    def spawn(self) -> None:
        # Forking would copy the web process's threads' locks and its database connections.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        process = context.Process(target=_work, args=(far_end,), name="solver", daemon=True)
        with far_end, interrupts_held():
            process.start()
        self._process = process

    def _wait_for_start(self, silence: float) -> None:
        deadline = time.monotonic() + START_SECONDS
        while not self._has_started:
            if time.monotonic() > deadline:
                raise TimeoutError
            self._has_started = self._receive(silence)

    def _receive(self, timeout: float) -> Any:  # noqa: ANN401
        if not self._pipe.poll(timeout):
            raise TimeoutError
        return self._pipe.recv()


def _work(pipe: Connection) -> None:
    exit_with_parent()
    if sys.platform == "linux":
        # A process that is hung or stopped cannot end itself, so have the kernel do it.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # Ctrl-C reaches the whole process group, and it is for the server to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    with contextlib.suppress(EOFError, ConnectionError):
        _start(pipe)
        while True:
            pipe.send(_outcome(pipe.recv()))


def _start(pipe: Connection) -> None:
    """Load the solver, sending False while that lasts and then True."""
    is_over = threading.Event()

    def beat() -> None:
        with contextlib.suppress(ConnectionError):
            while not is_over.wait(PULSE_SECONDS):
                pipe.send(False)

    pulse = threading.Thread(target=beat, name="pulse", daemon=True)
    pulse.start()
    solver.prepare()
    is_over.set()
    pulse.join()
    pipe.send(True)


def _outcome(job: Callable[[], T]) -> T | WorkerError:
    try:
        return job()
    except Exception as error:
        logger.exception("A search failed.")
        return WorkerError(repr(error))
