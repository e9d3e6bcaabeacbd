"""A survey on a real Dask scheduler and two workers, all on loopback."""

import json
import signal
import socket
from subprocess import DEVNULL

import pytest

from tests.support.site import wait_until
from tests.survey.rows import count_lines, deals_in, wait_for_lines

pytestmark = pytest.mark.slow

LOOPBACK = "--host 127.0.0.1 --no-dashboard --dashboard-address 127.0.0.1:0"
SURVEY = "paciencia survey spanish-patience --out out.jsonl"


class Cluster:
    def __init__(self, start, directory):
        self._start, self._directory = start, directory
        contact = directory / "scheduler.json"
        self.scheduler = start(
            f"distributed.cli.dask_scheduler {LOOPBACK} --port 0 --scheduler-file {contact}",
            DEVNULL,
        )
        wait_until(lambda: contact.exists() and "}" in contact.read_text(), "Dask", seconds=120)
        self.address = json.loads(contact.read_text())["address"]

    def add_worker(self, name):
        return self._start(
            f"distributed.cli.dask_worker {self.address} {LOOPBACK} --nthreads 1 --no-nanny "
            f"--name {name} --local-directory {self._directory}",
            DEVNULL,
        )


@pytest.fixture
def cluster(start, tmp_path):
    return Cluster(start, tmp_path)


def connect(cluster):
    from distributed import Client  # Here, since it is slow and `make test` does without it.

    return Client(cluster.address)


def test_it_outlives_a_worker_and_reports_the_schedulers_end(cluster, start, out):
    address, scheduler = cluster.address, cluster.scheduler
    workers = {name: cluster.add_worker(name) for name in ("doomed", "spared")}
    with connect(cluster) as client:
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


def test_it_waits_for_workers_and_names_one_of_another_version(cluster, start, tmp_path):
    command = f"{SURVEY} --deals 1-9 --scheduler {cluster.address}"
    survey = start(command)
    assert survey.stderr.readline() == "Waiting for a worker.\n"
    survey.send_signal(signal.SIGINT)
    assert survey.communicate(timeout=60) == ("", "")

    # Python finds this first, since the processes start in its directory.
    (older := tmp_path / "paciencia-0.0.1.dist-info").mkdir()
    (older / "METADATA").write_text("Name: paciencia\nVersion: 0.0.1\n")
    cluster.add_worker("older")
    with connect(cluster) as client:
        client.wait_for_workers(1, timeout=120)
    (elsewhere := tmp_path / "elsewhere").mkdir()
    assert "has version 0.0.1" in start(command, cwd=elsewhere).communicate(timeout=60)[1]


def test_an_address_with_no_scheduler_is_reported(start):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        survey = start(f"{SURVEY} --deals 1-9 --scheduler 127.0.0.1:{silent.getsockname()[1]}")
        _, errors = survey.communicate(timeout=120)
    assert (survey.returncode, "Traceback" in errors) == (1, False)
    assert "No Dask scheduler answers" in errors


def test_a_policy_travels_to_a_worker_that_lacks_its_file(cluster, start, tmp_path):
    cluster.add_worker("only")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "bot.py").write_text("def first(board):\n    return board.legal_moves()[0]\n")
    job = f"paciencia survey freecell --deals 1-9 --scheduler {cluster.address} --policy"
    said, _ = start(f"{job} bot.py:first", cwd=elsewhere).communicate(timeout=120)
    assert said.startswith("FreeCell, deals 1-9, played by first")
    _, errors = start(f"{job} bot:first", cwd=elsewhere).communicate(timeout=120)
    assert "A worker cannot load first: ModuleNotFoundError" in errors
