"""Where a survey's work is done: in this process, in others beside it, or on a Dask cluster."""

import math
import multiprocessing
import signal
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from importlib.metadata import PackageNotFoundError, version
from multiprocessing.connection import wait
from typing import TYPE_CHECKING, Final, ParamSpec, TypeVar

from paciencia.processes import exit_with_parent, interrupts_held
from paciencia.survey.running import Crew

if TYPE_CHECKING:
    import distributed

P = ParamSpec("P")
T = TypeVar("T")

_CONNECT_SECONDS: Final = 10


class CrewError(Exception):
    """The workers cannot be reached, or have failed. The message says what to do."""


class _Here(Executor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


class _Pool(ProcessPoolExecutor):
    """A pool that copes with a worker dying halfway through sending an answer.

    The standard one waits for the rest of that answer for ever, and so notices nothing.
    """

    def __init__(self, jobs: int) -> None:
        super().__init__(jobs, multiprocessing.get_context("spawn"), _follow_parent)
        self._jobs = jobs

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # This is where the pool starts its processes.
        with interrupts_held():
            return super().submit(fn, *args, **kwargs)

    def size(self) -> int:
        if wait([worker.sentinel for worker in self._processes.values()], timeout=0):
            raise BrokenProcessPool
        return self._jobs

    def stop(self) -> None:
        # A worker may be minutes from the end of its deal.
        for worker in list(self._processes.values()):
            worker.kill()
        # With our own end of the pipe closed too, the wait for a torn answer ends.
        self._result_queue._writer.close()  # type: ignore[attr-defined]
        self.shutdown()


@contextmanager
def local(jobs: int) -> Iterator[Crew]:
    """Processes on this machine. Compile the solver first, or each of them will."""
    if jobs == 1:
        yield Crew(_Here(), lambda: 1)
        return
    pool = _Pool(jobs)
    try:
        yield Crew(pool, pool.size)
    except BrokenProcessPool as error:
        raise CrewError("A worker was killed. If memory ran short, try fewer --jobs.") from error
    finally:
        with interrupts_held():
            pool.stop()


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()


@contextmanager
def cluster(address: str, on_empty: Callable[[], None]) -> Iterator[Crew]:
    """The threads of a Dask cluster, whose scheduler gives a dead worker's deals to another.

    `on_empty` is called whenever the survey is left waiting for a worker to join.
    """
    import distributed

    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CrewError(f"No Dask scheduler answers at {address}: {error}") from error
    threads, counted = -1, -math.inf

    def size() -> int:
        nonlocal threads, counted
        if time.monotonic() > counted + 1:
            before, threads, counted = threads, sum(client.nthreads().values()), time.monotonic()
            if before and not threads:
                on_empty()
        return threads

    try:
        _check_versions(client, address)
        yield Crew(client.get_executor(pure=False), size)
    except distributed.KilledWorker as error:
        raise CrewError("Workers keep dying. Each thread may need 256 MB.") from error
    except Exception as error:
        is_cut_off = isinstance(error, CancelledError | distributed.comm.core.CommClosedError)
        if is_cut_off or client.status != "running":
            raise CrewError(f"The scheduler at {address} has gone.") from error
        raise
    finally:
        client.close()


def _check_versions(client: "distributed.Client", scheduler: str) -> None:
    """A worker that cannot read its task dies of it, and the client is never told why."""
    ours = version("paciencia")
    found = client.run(version, "paciencia", on_error="return")
    try:
        found[scheduler] = client.run_on_scheduler(version, "paciencia")
    except PackageNotFoundError:
        found[scheduler] = None
    for address, theirs in found.items():
        if theirs != ours:
            has = f"version {theirs}" if isinstance(theirs, str) else "none"
            raise CrewError(f"The cluster needs Paciencia {ours} throughout. {address} has {has}.")
