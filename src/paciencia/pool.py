"""The pool of processes behind the site's searches and a survey's.

`ProcessPoolExecutor`, loky and Pebble all give their workers one shared queue, so a worker that
is killed at the wrong moment breaks the whole pool. Here each worker has a pipe of its own, and
a thread that feeds it and replaces it.
"""

import contextlib
import logging
import math
import multiprocessing
import os
import queue
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.util import is_exiting
from typing import Any, Final, ParamSpec, TypeVar

from paciencia.processes import exit_with_parent, interrupts_held, main_hidden

P = ParamSpec("P")
T = TypeVar("T")

HEARTBEAT_SECONDS: Final = 1

logger = logging.getLogger(__name__)
logger.addHandler(logging.NullHandler())


class WorkerError(Exception):
    """The job raised, or its worker was lost."""


class WorkerLostError(WorkerError):
    """The worker died or hung, or none could be started."""


@dataclass(frozen=True, slots=True)
class WorkerOptions:
    """How workers are started, and when one counts as hung."""

    prepare: Callable[[], object] | None = None
    """Run in each worker before its first job."""
    niceness: int = 0
    job_seconds: float = math.inf
    start_seconds: float = math.inf
    missed_heartbeats: float = math.inf
    """Three times as many are allowed at the start, when loading a library blocks the heartbeat."""
    retry_delays: tuple[float, ...] = ()
    """Seconds between tries at a worker that fails to start. After the last it is given up."""
    imports_main: bool = True
    """Whether a worker imports the main script, which without a guard then runs again."""


class ProcessPool(Executor):
    """Runs jobs in order of arrival. It is for the callers to bound how many they submit."""

    def __init__(self, count: int, options: WorkerOptions) -> None:
        self.count = count
        self._options = options
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        self._slots = [_Slot() for _ in range(count)]
        self._closed = threading.Event()

    @property
    def alive(self) -> int:
        """Workers that run, other than any that is starting in the place of one that could not."""
        return sum(slot.worker is not None and not slot.failed_starts for slot in self._slots)

    @property
    def busy(self) -> int:
        return sum(slot.is_busy for slot in self._slots)

    @property
    def waiting(self) -> int:
        """Jobs that no worker has taken yet."""
        return self._jobs.qsize()

    @property
    def lost(self) -> int:
        """Workers that have died or hung so far."""
        return sum(slot.lost for slot in self._slots)

    def start(self) -> None:
        with interrupts_held():  # A worker that is left half started prints a traceback.
            for slot in self._slots:
                threading.Thread(target=self._supervise, args=(slot,), daemon=True).start()
                slot.has_spawned.wait()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """The function and its arguments are pickled."""
        future: Future[T] = Future()
        self._jobs.put((partial(fn, *args, **kwargs), future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Kill the workers, since one may be minutes from the end of its job."""
        self._closed.set()
        for slot in self._slots:
            if worker := slot.worker:
                worker.kill()

    def _supervise(self, slot: "_Slot") -> None:
        delays = self._options.retry_delays
        while True:
            self._run_one_worker(slot)
            if self._closed.is_set() or is_exiting():
                return
            if slot.failed_starts > len(delays):
                logger.error("A solver process cannot start, and will not be tried again.")
                self._refuse_jobs_for(math.inf)
                return
            logger.warning("Replacing a solver process that died or hung.")
            if slot.failed_starts:
                self._refuse_jobs_for(delays[slot.failed_starts - 1])

    def _run_one_worker(self, slot: "_Slot") -> None:
        """From its start until it dies or hangs."""
        has_started = False
        with contextlib.suppress(EOFError, OSError):
            try:
                worker = slot.worker = _Worker(self._options)
            finally:
                slot.has_spawned.set()
            worker.receive(self._options.start_seconds, 3 * self._options.missed_heartbeats)
            has_started, slot.failed_starts = True, 0
            self._feed(slot, worker)
        if slot.worker:
            slot.worker.kill()
        slot.worker = None
        slot.failed_starts += not has_started
        slot.lost += 1

    def _feed(self, slot: "_Slot", worker: "_Worker") -> None:
        missed = 0
        while missed < self._options.missed_heartbeats and not self._closed.is_set():
            try:
                job, future = self._jobs.get(timeout=HEARTBEAT_SECONDS)
            except queue.Empty:
                missed = 0 if worker.read_heartbeats() else missed + 1
                continue
            try:
                worker.read_heartbeats()
            except (EOFError, OSError):
                self._jobs.put((job, future))  # It died while idle, so the job is not to blame.
                raise
            slot.is_busy, missed = True, 0
            try:
                outcome = worker.run(job)
            except (EOFError, OSError):
                future.set_exception(WorkerLostError("A solver process died or hung."))
                raise
            except Exception as error:
                outcome = error  # The job could not be pickled.
            finally:
                slot.is_busy = False
            if isinstance(outcome, Exception):
                future.set_exception(outcome)
            else:
                future.set_result(outcome)

    def _refuse_jobs_for(self, seconds: float) -> None:
        """Wait. While there is no worker at all, jobs fail rather than queue."""
        until = time.monotonic() + seconds
        while True:
            with contextlib.suppress(queue.Empty):
                while not self.alive:
                    _, future = self._jobs.get_nowait()
                    future.set_exception(WorkerLostError("No solver process is running."))
            if time.monotonic() >= until or self._closed.wait(0.2):
                return


class _Slot:
    """A place in the pool, which one worker after another fills."""

    def __init__(self) -> None:
        self.worker: _Worker | None = None
        self.has_spawned = threading.Event()
        self.is_busy = False
        self.failed_starts = 0
        self.lost = 0


class _Worker:
    """The parent's end of one process. A heartbeat is None, and an outcome is a list of one."""

    def __init__(self, options: WorkerOptions) -> None:
        self._options = options
        # Forking would copy the locks of other threads, and connections to the database.
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end, options), daemon=True)
        hiding = contextlib.nullcontext() if options.imports_main else main_hidden()
        with far_end, interrupts_held(), hiding:
            self._process.start()

    def run(self, job: Callable[[], Any]) -> Any:  # noqa: ANN401
        self._pipe.send(job)
        return self.receive(self._options.job_seconds, self._options.missed_heartbeats)

    def receive(self, seconds: float, missed_heartbeats: float) -> Any:  # noqa: ANN401
        deadline, missed = time.monotonic() + seconds, 0
        while missed < missed_heartbeats and time.monotonic() < deadline:
            if not self._pipe.poll(HEARTBEAT_SECONDS):
                missed += 1
            elif message := self._pipe.recv():
                return message[0]
            else:
                missed = 0
        raise TimeoutError

    def read_heartbeats(self) -> bool:
        """Whether there were any. Raises EOFError if the process has ended."""
        heard = False
        while self._pipe.poll():
            self._pipe.recv()
            heard = True
        return heard

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


def _work(pipe: Connection, options: WorkerOptions) -> None:
    """The worker's own end."""
    exit_with_parent(even_if_hung=True)
    # Ctrl-C reaches the whole process group, and it is for the parent to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(options.niceness)
    lock = threading.Lock()

    def send(message: object) -> None:
        with lock:
            pipe.send(message)

    def beat() -> None:
        with contextlib.suppress(OSError):
            while True:
                time.sleep(HEARTBEAT_SECONDS)
                send(None)

    threading.Thread(target=beat, name="heartbeat", daemon=True).start()
    if options.prepare:
        options.prepare()
    with contextlib.suppress(EOFError, ConnectionError):
        send(["ready"])
        while True:
            send([_outcome(pipe.recv())])


def _outcome(job: Callable[[], T]) -> T | WorkerError:
    try:
        return job()
    except Exception as error:
        logging.exception("A job failed.")
        return WorkerError(repr(error))
