"""Solving ahead of need. One chore runs at a time, so that hints always have another worker."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from typing import Final

from django.db import close_old_connections

from paciencia.web.jobs.workers import WorkerError, Workers

Chore = Callable[[Workers], bool]
"""Does one piece of work, or returns False if it has none."""

LOOK_AGAIN_SECONDS: Final = 30
"""Another server may have been taking from the same shelf."""
REST_AFTER_FAILURE_SECONDS: Final = 5
LONGEST_GIVING_WAY_SECONDS: Final = 10
BUSY_SHARE: Final = 0.25
"""Of a core, taken by this web process. Cores slow their neighbours, at any priority."""

logger = logging.getLogger(__name__)
_needed = threading.Event()


def start(workers: Workers, *chores: Chore) -> None:
    """The most urgent first."""
    threading.Thread(target=_work, args=(workers, chores), name="chores", daemon=True).start()


def wake() -> None:
    _needed.set()


def giving_way(chore: Chore) -> Chore:
    """For a chore that can wait. While players need the machine, it rests most of the time."""
    rest_until = 0.0

    def do(workers: Workers) -> bool:
        nonlocal rest_until
        began, spent = time.monotonic(), time.process_time()
        if began < rest_until:
            time.sleep(0.1)  # No longer, since a more urgent chore may come up.
            return True
        has_worked = chore(workers)
        ended = time.monotonic()
        is_serving = time.process_time() - spent > BUSY_SHARE * (ended - began)
        if has_worked and (is_serving or workers.busy or workers.waiting):
            rest_until = ended + min(9 * (ended - began), LONGEST_GIVING_WAY_SECONDS)
        return has_worked

    return do


def _work(workers: Workers, chores: Sequence[Chore]) -> None:
    while True:
        _needed.clear()
        try:
            close_old_connections()
            if not any(chore(workers) for chore in chores):
                _needed.wait(LOOK_AGAIN_SECONDS)
        except WorkerError:
            time.sleep(REST_AFTER_FAILURE_SECONDS)  # The pool has logged the cause.
        except Exception:
            # Resting first also keeps quiet about a failure that the server's own exit caused.
            time.sleep(REST_AFTER_FAILURE_SECONDS)
            logger.exception("A chore failed, and will be tried again.")
