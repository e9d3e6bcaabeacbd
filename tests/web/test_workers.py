import os
import signal
import time
from functools import partial

import pytest

from paciencia.web.workers import NICENESS, WorkerError, Workers


def started(**options):
    workers = Workers(1, **options)
    workers.start()
    return lambda job, *arguments: workers.submit(partial(job, *arguments)).result()


def test_jobs_run_in_another_process_at_low_priority_and_may_fail():
    run = started()
    process = run(os.getpid)
    assert process != os.getpid()
    assert run(os.nice, 0) == min(19, os.nice(0) + NICENESS)

    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        run(divmod, 1, 0)
    assert run(os.getpid) == process


@pytest.mark.slow
def test_a_worker_that_dies_or_hangs_is_replaced():
    run = started(hung_after=15)
    with pytest.raises(WorkerError):
        run(signal.raise_signal, signal.SIGKILL)
    hanging = run(os.getpid)

    with pytest.raises(WorkerError):
        run(time.sleep, 1000)
    with pytest.raises(ProcessLookupError):
        os.kill(hanging, 0)
    assert run(divmod, 7, 2) == (3, 1)
