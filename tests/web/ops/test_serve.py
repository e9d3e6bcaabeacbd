"""`paciencia serve`, as an operator meets it."""

import os
import shutil
import signal
import socket
import sqlite3
import stat
from contextlib import closing

import filelock
import pytest
from django.core.management import call_command

from paciencia import solver
from paciencia.rules import VARIANTS
from paciencia.solver import cache
from paciencia.solver.family import FAMILIES
from paciencia.web.db import database
from paciencia.web.jobs import workers
from tests.support.command import paciencia
from tests.support.site import Site, wait_until


@pytest.fixture
def serve(monkeypatch):
    """In this process, which will do for a start that is refused before Django is set up."""
    monkeypatch.setattr(os, "environ", os.environ | {"DATABASE_URL": ""})
    return lambda *options: paciencia("serve", *options)


def test_it_is_healthy(site):
    assert site.status() == 200


def test_on_loopback_it_answers_to_no_other_name(site):
    assert site.status(Host=f"localhost:{site.port}") == 200
    assert site.status(Host="cards.example") == 400


def test_a_huge_request_is_refused_and_the_server_goes_on(http):
    response = http.post("/api/v1/games/game-one/actions", content=b" " * 1_000_000)
    assert (response.status_code, http.get("/healthz").status_code) == (413, 200)


def test_a_busy_port_is_refused_before_anything_is_made(serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = serve("--port", port, "--data", tmp_path / "data")
    assert result.exit_code == 2
    assert f"Port {port} is already in use" in result.stderr
    assert not (tmp_path / "data").exists()


def test_a_data_directory_that_cannot_be_made_is_named(serve, tmp_path):
    (tmp_path / "file").touch()
    result = serve("--port", 0, "--data", tmp_path / "file/data")
    assert result.exit_code == 2
    assert f"Cannot keep the site's data in {tmp_path}/file/data" in result.stderr


def test_a_damaged_database_is_named_and_left_alone(tmp_path):
    site = Site(tmp_path, database="")
    site.data.mkdir()
    (site.data / "paciencia.sqlite3").write_text("shopping list " * 100)
    result = site.command("serve", "--port", 0)
    assert result.returncode == 2
    assert "not a database" in result.stderr
    assert (site.data / "paciencia.sqlite3").read_text() == "shopping list " * 100


@pytest.mark.slow
def test_its_data_is_private_it_takes_any_name_on_a_network_and_ctrl_c_ends_it_quietly(tmp_path):
    with Site(tmp_path, "--host", "0.0.0.0", from_nothing=True, restocking=True) as site:
        for path in (site.data, site.data / "secret-key", *site.data.glob("paciencia.sqlite3*")):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
        assert site.status(Host="cards.example") == 200
        assert len(site.processes()) >= 4
        os.killpg(site.process.pid, signal.SIGINT)
        assert site.process.wait(timeout=20) == 0
        wait_until(lambda: not site.processes(), "the workers to end")
    assert "Traceback" not in site.log.read_text()


@pytest.mark.slow
@pytest.mark.parametrize(("by", "code"), [(signal.SIGTERM, 0), (signal.SIGKILL, -9)])
def test_no_worker_outlives_the_server_and_it_starts_again_as_it_was(tmp_path, by, code):
    with Site(tmp_path, restocking=True) as site:
        key = (site.data / "secret-key").read_text()
        first = "SELECT deal FROM paciencia_proveddeal WHERE id = 1"
        proved = wait_until(lambda: site.query(first), "the workers to be at work", seconds=60)
        site.stop(by)
        assert site.process.returncode == code
        wait_until(lambda: not site.processes(), "the workers to end")

        site.start()
        assert ((site.data / "secret-key").read_text(), site.query(first)) == (key, proved)


@pytest.mark.slow
def test_a_first_start_serves_at_once_and_deals_each_game_as_its_solver_is_compiled(tmp_path):
    solver.prepare()
    kernels = tmp_path / "cache" / "kernels"
    kernels.mkdir(parents=True)
    patterns = {family: cache.cache_file(family, "*") for family in FAMILIES}
    files = {family: next(it.parent.glob(it.name)) for family, it in patterns.items()}
    last = files.pop("freecell")
    for file in files.values():
        shutil.copy(file, kernels)
    # This test stands in for a process that is compiling FreeCell, and takes as long as it likes.
    compiling = filelock.FileLock(kernels / last.with_suffix(".lock").name)
    site = Site(tmp_path, restocking=True)
    site.variables["PACIENCIA_CACHE"] = str(kernels.parent)

    def dealt():
        return {row["variant"] for row in site.query("SELECT variant FROM paciencia_proveddeal")}

    with compiling, site:
        assert "compiling in the background" in site.log.read_text()
        assert [site.status(path) for path in ("/healthz", "/play/freecell")] == [200, 200]
        others = set(VARIANTS) - {"freecell"}
        wait_until(lambda: dealt() == others, "the other games to be dealt", seconds=120)
        while_compiling = len(site.processes())
        shutil.copy(last, kernels)
        compiling.release()
        wait_until(lambda: "freecell" in dealt(), "FreeCell to be dealt", seconds=120)
        wait_until(lambda: len(site.processes()) == while_compiling - 1, "the compiler to end")
    assert "Traceback" not in site.log.read_text()


def test_the_web_process_never_loads_the_solver(site, http):
    assert http.get("/play/spider-1").status_code == 200
    assert not any("llvmlite" in it.path for it in site.web_process().memory_maps())


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_a_chunked_body_is_refused_by_name(http):
    response = http.post("/api/v1/games/game-one/actions", content=iter([b"{", b"}"]))
    assert (response.status_code, "Content-Length" in response.json()["detail"]) == (411, True)


@pytest.mark.parametrize(("cores", "count"), [(1, 2), (3, 2), (4, 3), (5, 4), (64, 4)])
def test_there_are_two_to_four_workers_with_a_core_left_over(monkeypatch, cores, count):
    monkeypatch.setattr(workers, "usable_cores", lambda: cores)
    assert workers.new_pool().count == count


def test_sqlite_commits_all_the_way_to_the_disk(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site")) as connection:
        connection.executescript(database.sqlite(tmp_path)["OPTIONS"]["init_command"])
        found = [
            connection.execute(f"PRAGMA {it}").fetchone() for it in ("synchronous", "fullfsync")
        ]
    assert found == [(2,), (1,)]
