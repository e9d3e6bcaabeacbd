import multiprocessing
import os
import signal
import sys
import time
from contextlib import ExitStack
from functools import partial

import pytest

from paciencia.pool import ProcessPool, WorkerError, WorkerOptions
from tests.support.site import wait_until


@pytest.fixture
def start():
    with ExitStack() as pools:

        def started(count=1, **options):
            pool = pools.enter_context(ProcessPool(count, WorkerOptions(**options)))
            pool.start()
            return pool

        yield started


def has_ended(process):
    return process not in {child.pid for child in multiprocessing.active_children()}


def test_jobs_run_in_another_process_at_low_priority_and_may_fail(start):
    pool = start(niceness=3)
    process = pool.submit(os.getpid).result()
    assert process != os.getpid()
    assert pool.submit(os.nice, 0).result() == min(19, os.nice(0) + 3)

    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        pool.submit(divmod, 1, 0).result()
    assert "pickle" in str(pool.submit(lambda: None).exception())
    assert pool.submit(os.getpid).result() == process
    assert (pool.alive, pool.busy, pool.waiting, pool.lost) == (1, 0, 0, 0)


@pytest.mark.slow
def test_a_worker_that_dies_or_overruns_is_replaced(start):
    pool = start(job_seconds=0.5)
    assert isinstance(pool.submit(signal.raise_signal, signal.SIGKILL).exception(), WorkerError)
    overrunning = pool.submit(os.getpid).result()
    assert isinstance(pool.submit(time.sleep, 1000).exception(), WorkerError)
    assert pool.submit(divmod, 7, 2).result() == (3, 1)
    assert (has_ended(overrunning), pool.lost) == (True, 2)


def test_a_worker_that_can_never_start_is_given_up_and_jobs_fail_at_once(start, caplog):
    pool = start(prepare=partial(sys.exit, 1), retry_delays=(0,))
    wait_until(lambda: "will not be tried again" in caplog.text, "the pool to give up")
    assert "No solver process" in str(pool.submit(os.getpid).exception(timeout=10))
    assert (pool.alive, pool.lost) == (0, 2)


@pytest.mark.slow
def test_a_stopped_worker_is_noticed_by_its_silence_whether_busy_idle_or_starting(start):
    pool = start(missed_heartbeats=3, retry_delays=(0,))
    assert pool.submit(time.sleep, 5).result() is None, "A long job is not a hung one."
    assert isinstance(pool.submit(signal.raise_signal, signal.SIGSTOP).exception(60), WorkerError)
    idle = pool.submit(os.getpid).result()
    os.kill(idle, signal.SIGSTOP)
    wait_until(lambda: has_ended(idle), "the idle worker to be ended")
    assert pool.submit(os.getpid).result() != idle

    stop = partial(signal.raise_signal, signal.SIGSTOP)
    starting = start(prepare=stop, missed_heartbeats=1)
    assert isinstance(starting.submit(os.getpid).exception(60), WorkerError)


@pytest.mark.slow
def test_a_worker_that_is_slow_to_start_is_not_taken_for_hung(start):
    pool = start(prepare=partial(time.sleep, 8), missed_heartbeats=2)
    assert (pool.submit(divmod, 7, 2).result(), pool.lost) == ((3, 1), 0)


@pytest.mark.slow
def test_an_idle_worker_is_replaced_unasked_and_one_that_cannot_start_is_not_alive(start, tmp_path):
    needed = tmp_path / "needed"
    needed.touch()
    pool = start(prepare=needed.read_text, retry_delays=(0.2,) * 100)
    process = pool.submit(os.getpid).result()
    needed.unlink()
    os.kill(process, signal.SIGKILL)
    wait_until(lambda: pool.lost >= 2, "a replacement to fail", seconds=60)
    assert pool.alive == 0
    needed.touch()
    wait_until(lambda: pool.alive == 1, "one to start", seconds=60)
