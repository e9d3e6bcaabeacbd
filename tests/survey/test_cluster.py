"""A survey on a real Dask scheduler and two workers, all on loopback."""

import json
import socket
from subprocess import DEVNULL

import pytest

from tests.support.site import wait_until
from tests.survey.rows import count_lines, deals_in, wait_for_lines

pytestmark = pytest.mark.slow

LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
SURVEY = "paciencia survey spanish-patience --out out.jsonl"


def test_it_outlives_a_worker_and_reports_the_schedulers_end(start, out, tmp_path):
    from distributed import Client

    contact = tmp_path / "scheduler.json"
    scheduler = start(
        f"distributed.cli.dask_scheduler {LOOPBACK} --port 0 --scheduler-file {contact}", DEVNULL
    )
    wait_until(lambda: contact.exists() and "address" in contact.read_text(), "Dask", seconds=120)
    address = json.loads(contact.read_text())["address"]
    workers = {
        name: start(
            f"distributed.cli.dask_worker {address} {LOOPBACK} --nthreads 1 --no-nanny "
            f"--name {name} --local-directory {tmp_path}",
            DEVNULL,
        )
        for name in ("doomed", "spared")
    }
    with Client(address) as client:
        client.wait_for_workers(2, timeout=120)
        known = client.scheduler_info()["workers"]
        doomed = next(at for at, worker in known.items() if worker["name"] == "doomed")
        survey = start(f"{SURVEY} --deals 1-12000 --scheduler {address}")
        wait_for_lines(out, 500)
        wait_until(lambda: client.processing()[doomed], "the worker to have deals in hand")
        workers["doomed"].kill()
        assert count_lines(out) < 12_000
    said, errors = survey.communicate(timeout=300)
    assert (survey.returncode, "Traceback" in errors) == (0, False)
    assert deals_in(out) == list(range(1, 12_001))
    assert "(2662, 3865, 5081, 6789, 8903" in said

    survey = start(f"{SURVEY} --deals 1-100000000 --scheduler {address}")
    wait_for_lines(out, 12_001)
    scheduler.kill()
    _, errors = survey.communicate(timeout=120)
    assert (survey.returncode, "Traceback" in errors) == (1, False)
    assert f"The scheduler at {address} has gone." in errors
    assert deals_in(out) == list(range(1, count_lines(out) + 1))


def test_an_address_with_no_scheduler_is_reported(start):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        survey = start(f"{SURVEY} --deals 1-9 --scheduler 127.0.0.1:{silent.getsockname()[1]}")
        _, errors = survey.communicate(timeout=120)
    assert (survey.returncode, "Traceback" in errors) == (1, False)
    assert "No Dask scheduler answers" in errors
