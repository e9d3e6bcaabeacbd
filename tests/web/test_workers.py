import multiprocessing
import os
import signal
import time
from functools import partial

import pytest

from paciencia.web.workers import NICENESS, WorkerError, Workers
from tests.support.site import wait_until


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
    run = started(hung_after=5)
    with pytest.raises(WorkerError):
        run(signal.raise_signal, signal.SIGKILL)
    hanging = run(os.getpid)

    with pytest.raises(WorkerError):
        run(time.sleep, 1000)
    with pytest.raises(ProcessLookupError):
        os.kill(hanging, 0)
    assert run(divmod, 7, 2) == (3, 1)


@pytest.mark.slow
def test_a_worker_that_hangs_as_it_starts_is_noticed_as_soon_as_any_other():
    others = set(multiprocessing.active_children())
    workers = Workers(1, hung_after=5)
    workers.start()
    [starting] = set(multiprocessing.active_children()) - others
    os.kill(starting.pid, signal.SIGSTOP)

    assert isinstance(workers.submit(os.getpid).exception(timeout=60), WorkerError)
    assert workers.submit(os.getpid).result() != starting.pid


@pytest.mark.slow
def test_a_worker_that_is_slow_to_start_is_not_taken_for_hung(monkeypatch, tmp_path):
    (tmp_path / "numba.py").write_text(
        "import sys, time\n"
        "time.sleep(7)\n"
        f"sys.path.remove({str(tmp_path)!r})\n"
        "del sys.modules['numba']\n"
        "import numba\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert started(hung_after=5)(divmod, 7, 2) == (3, 1)


@pytest.mark.slow
def test_an_idle_worker_is_replaced_unasked_and_one_that_cannot_start_is_not_alive(
    monkeypatch, tmp_path
):
    workers = Workers(1)
    workers.start()
    process = workers.submit(os.getpid).result()
    assert (workers.alive, workers.busy, workers.waiting, workers.replaced) == (1, 0, 0, 0)

    (tmp_path / "numba.py").write_text("raise SystemExit(1)")
    with monkeypatch.context() as broken:
        broken.syspath_prepend(tmp_path)
        os.kill(process, signal.SIGKILL)
        wait_until(lambda: workers.replaced >= 2, "a replacement to fail", seconds=60)
        assert workers.alive == 0
    wait_until(lambda: workers.alive == 1, "one to start", seconds=120)
