"""A real `paciencia serve`, in a process of its own."""

import contextlib
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil

from paciencia import solver
from tests.support import postgres, stock

CLOCK_HOOK = Path(__file__).with_name("clock")
COMMAND = [str(Path(sys.executable).with_name("paciencia")), "serve"]
PASSWORD = "thirteen columns"

_scratch = tempfile.TemporaryDirectory(prefix="paciencia-site-")
_TEMPLATE = Path(_scratch.name, "data")
"""The empty tables and compressed files of this run's first site, which later ones start from."""


def wait_until(condition, what, seconds=20):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return result


def program(*names):
    """The path of the first of these that is installed."""
    path = os.environ["PATH"] + os.pathsep + "/usr/sbin"
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    assert found, f"This test needs {names[0]}. .ci/run installs it."
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


def _spawned(parent):
    """Its live children, other than multiprocessing's own helper."""
    found = []
    for child in parent.children():
        with contextlib.suppress(psutil.NoSuchProcess):
            if "--multiprocessing-fork" in child.cmdline():
                found.append(child)
    return found


class Site:
    """`source` is a directory with another copy of the package: a different release.

    `database` is a PostgreSQL URL, or "" for SQLite. By default it is a new database of the kind
    that this run of the tests is on. With `true_time`, `set_clock` does nothing and costs nothing.
    With `from_nothing`, the server makes its whole data directory, as at a real first start.
    With `restocking`, it proves its own deals. Otherwise a new site is given a full pool.
    """

    def __init__(
        self,
        directory: Path,
        *options,
        database=None,
        true_time=False,
        from_nothing=False,
        restocking=False,
    ):
        directory.mkdir(exist_ok=True)
        self.database = postgres.new_database_for_this_run() if database is None else database
        self.variables = {}
        self._from_nothing = from_nothing
        self._restocking = restocking
        self._hook = None if true_time else CLOCK_HOOK
        self.data = directory / "data"
        self.log = directory / "server.log"
        self._clock = directory / "clock"
        self.options = options
        self.source = None
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def environment(self):
        paths = filter(None, [self.source, self._hook, os.environ.get("PYTHONPATH")])
        return os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "PACIENCIA_TEST_CLOCK": str(self._clock),
            "DATABASE_URL": self.database,
            **self.variables,
        }

    def command(self, *arguments, typed=None):
        """Run another `paciencia` command on this site's data, as its operator would."""
        # With no terminal of its own, a prompt reads standard input.
        return subprocess.run(
            [COMMAND[0], *map(str, arguments), "--data", str(self.data)],
            input=typed,
            capture_output=True,
            text=True,
            env=self.environment,
            timeout=120,
            start_new_session=True,
        )

    def status(self, path="/healthz", **headers):
        return httpx.get(self.url + path, headers=headers, trust_env=False, timeout=60).status_code

    def start(self):
        is_new = not self.data.exists()
        is_usual = is_new and not (self.source or self.variables or self.database)
        if is_usual and _TEMPLATE.exists() and not self._from_nothing:
            shutil.copytree(_TEMPLATE, self.data)
        self.launch().wait_until_ready()
        if is_usual and not _TEMPLATE.exists():
            self._save_as_template()
        if is_new and not self._restocking:
            stock.fill_the_pool(self)
        return self

    def _save_as_template(self):
        shutil.copytree(self.data / "static", _TEMPLATE / "static")
        copy = _TEMPLATE / "paciencia.sqlite3"
        self.query("VACUUM INTO ?", str(copy))
        with contextlib.closing(sqlite3.connect(copy)) as database:
            database.executescript(
                "DELETE FROM paciencia_proveddeal;"
                "DELETE FROM sqlite_sequence WHERE name = 'paciencia_proveddeal'"
            )

    def launch(self):
        if "PACIENCIA_CACHE" not in self.variables:
            solver.prepare()  # Or the first test to need a search would wait for its compile.
        command = [*COMMAND, "--port", str(self.port), "--data", str(self.data), *self.options]
        with self.log.open("w") as log:
            # Not a session of its own, where Linux would ignore its workers' low priority.
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, env=self.environment, process_group=0
            )
        return self

    def wait_until_ready(self):
        def announced():
            assert self.is_running, f"The server stopped:\n{self.log.read_text()}"
            return re.search(r"Paciencia is at http://\S+:(\d+)/", self.log.read_text())

        self.port = int(wait_until(announced, "the server to start", seconds=240)[1])
        return self

    def stop(self, by=signal.SIGTERM):
        if self.is_running:
            self.process.send_signal(by)
            self.process.wait(timeout=20)

    def restart(self):
        """On the same port, with the same data."""
        self.stop()
        self.start()

    def processes(self):
        """The live processes in the server's group: itself and all that it started."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(ProcessLookupError, psutil.NoSuchProcess):
                is_ours = os.getpgid(process.pid) == self.process.pid
                if is_ours and process.status() != psutil.STATUS_ZOMBIE:
                    found.append(process)
        return found

    def web_process(self):
        [web] = _spawned(psutil.Process(self.process.pid))
        return web

    def workers(self):
        """The solver's processes, once all have come as far as loading the solver."""

        def started():
            workers = _spawned(self.web_process())
            has_solver = (any("llvmlite" in it.path for it in w.memory_maps()) for w in workers)
            return len(workers) >= 2 and all(has_solver) and workers

        return wait_until(started, "the workers to start", seconds=120)

    def set_clock(self, time):
        """Stop the server's clock at a time in UTC. With None, it tells the true time again."""
        draft = self._clock.with_suffix(".new")
        draft.write_text(f"{time}Z" if time else "")
        draft.replace(self._clock)

    def query(self, sql, *parameters):
        if self.database:
            return postgres.query(self.database, sql.replace("?", "%s"), *parameters)
        connection = sqlite3.connect(self.data / "paciencia.sqlite3", isolation_level=None)
        with contextlib.closing(connection) as database:
            database.row_factory = sqlite3.Row
            return [dict(row) for row in database.execute(sql, parameters)]

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *_):
        self.stop()
