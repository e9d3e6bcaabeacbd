"""Where a survey's work is done: in this process, in others beside it, or on a Dask cluster."""

import math
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from importlib.metadata import PackageNotFoundError, version
from typing import TYPE_CHECKING, Final, ParamSpec, TypeVar

from paciencia.pool import ProcessPool, WorkerLostError, WorkerOptions
from paciencia.processes import interrupts_held, usable_cores
from paciencia.survey.running import Workers

if TYPE_CHECKING:
    import distributed

P = ParamSpec("P")
T = TypeVar("T")

MOST_JOBS: Final = 61 if sys.platform == "win32" else 1024
"""Windows cannot wait on more processes than that."""

_CONNECT_SECONDS: Final = 10
_KILLED: Final = "A worker was killed. If memory ran short, try fewer --jobs."


class ExecutorError(Exception):
    """The workers cannot be reached, or have failed. The message says what to do."""


class _InProcess(Executor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


def job_count(asked: int | None, numbers: range) -> int:
    """One for each core unless asked otherwise, and no more than there are deals."""
    return len(numbers[: min(asked or usable_cores(), MOST_JOBS)])


@contextmanager
def local(jobs: int, *, imports_main: bool = True) -> Iterator[Workers]:
    """Processes on this machine. Compile the solver first, or each of them will."""
    if jobs == 1:
        yield Workers(_InProcess(), lambda: 1)
        return
    pool = ProcessPool(jobs, WorkerOptions(imports_main=imports_main))

    def count() -> int:
        if pool.lost:
            raise ExecutorError(_KILLED)
        return jobs

    try:
        pool.start()
        yield Workers(pool, count)
    except WorkerLostError as error:
        raise ExecutorError(_KILLED) from error
    finally:
        with interrupts_held():
            pool.shutdown()


@contextmanager
def cluster(address: str, on_empty: Callable[[], None]) -> Iterator[Workers]:
    """The threads of a Dask cluster, whose scheduler gives a dead worker's deals to another.

    `on_empty` is called whenever the survey is left waiting for a worker to join.
    """
    import distributed

    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ExecutorError(f"No Dask scheduler answers at {address}: {error}") from error
    threads, counted = -1, -math.inf

    def count() -> int:
        nonlocal threads, counted
        if time.monotonic() > counted + 1:
            before, threads, counted = threads, sum(client.nthreads().values()), time.monotonic()
            if before and not threads:
                on_empty()
        return threads

    try:
        _check_versions(client, address)
        yield Workers(client.get_executor(pure=False), count)
    except distributed.KilledWorker as error:
        raise ExecutorError("Workers keep dying. Each thread may need 256 MB.") from error
    except Exception as error:
        is_cut_off = isinstance(error, CancelledError | distributed.comm.core.CommClosedError)
        if is_cut_off or client.status != "running":
            raise ExecutorError(f"The scheduler at {address} has gone.") from error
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
            raise ExecutorError(
                f"The cluster needs Paciencia {ours} throughout. {address} has {has}."
            )
