"""Background jobs. One runs at a time, so that hints always have another worker."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Final

from django.db import close_old_connections

from paciencia.pool import ProcessPool, WorkerError

Job = Callable[[ProcessPool], bool]
"""Does one piece of work, or returns False if it has none."""

POLL_SECONDS: Final = 30
"""Another server may have used up the same pool of deals, and cannot wake this one."""
REST_AFTER_FAILURE_SECONDS: Final = 5
LONGEST_REST_SECONDS: Final = 10
BUSY_SHARE: Final = 0.25
"""Of a core, taken by this web process. Cores slow their neighbours, at any priority."""

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, workers: ProcessPool, *jobs: Job) -> None:
        """The most urgent job first."""
        self._workers, self._jobs = workers, jobs
        self._needed = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="scheduler", daemon=True).start()

    def wake(self) -> None:
        self._needed.set()

    def _run(self) -> None:
        while True:
            self._needed.clear()
            try:
                close_old_connections()
                if not any(job(self._workers) for job in self._jobs):
                    self._needed.wait(POLL_SECONDS)
            except WorkerError:
                time.sleep(REST_AFTER_FAILURE_SECONDS)  # The pool has logged the cause.
            except Exception:
                # Resting first also keeps quiet about a failure that the server's exit caused.
                time.sleep(REST_AFTER_FAILURE_SECONDS)
                logger.exception("A background job failed, and will be tried again.")


def in_turn(*jobs: Job) -> Job:
    """For jobs of which none may starve another."""
    return lambda workers: sum(job(workers) for job in jobs) > 0


def low_priority(job: Job) -> Job:
    """For a job that can wait. While players need the machine, it rests nine tenths of the time."""
    rest_until = 0.0

    def run(workers: ProcessPool) -> bool:
        nonlocal rest_until
        began, spent = time.monotonic(), time.process_time()
        if began < rest_until:
            time.sleep(0.1)  # No longer, since a more urgent job may come up.
            return True
        has_worked = job(workers)
        ended = time.monotonic()
        is_serving = time.process_time() - spent > BUSY_SHARE * (ended - began)
        if has_worked and (is_serving or workers.busy or workers.waiting):
            rest_until = ended + min(9 * (ended - began), LONGEST_REST_SECONDS)
        return has_worked

    return run
