"""A real PostgreSQL of the tests' own, on a socket in a private directory.

`python -m tests.support.postgres pytest tests/web` runs those tests on it instead of SQLite.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SERVER_VARIABLE = "PACIENCIA_TEST_POSTGRES"
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0

# Nothing that a test or a benchmark runs may touch a database that the developer's shell names.
os.environ["DATABASE_URL"] = ""


def programs():
    """Debian keeps the server's programs off the path."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        sys.exit("These tests need PostgreSQL's server. On Debian: apt-get install postgresql")
    return found[-1].resolve().parent


class Postgres:
    def __init__(self):
        # Not under pytest's directory: a socket's path must be short, and its owner may differ.
        self.directory = Path(tempfile.mkdtemp(prefix="paciencia-pg-"))
        self.url = f"postgresql://paciencia@/postgres?host={self.directory}"
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if IS_ROOT else None
        if self._user:
            shutil.chown(self.directory, self._user)

    def _run(self, program, *arguments, check=True):
        command = [programs() / program, "-D", self.directory / "data", *arguments]
        done = subprocess.run(
            command, user=self._user, cwd=self.directory, capture_output=True, text=True
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr

    def start(self):
        options = f"-c listen_addresses='' -k {self.directory}"
        self._run("pg_ctl", "start", "--wait", "--log", self.directory / "log", "-o", options)

    def crash(self):
        """With no goodbye to its clients and no checkpoint, so that it must recover."""
        self._run("pg_ctl", "stop", "--mode", "immediate")

    def new_database(self):
        return _new_database(self.url)

    def __enter__(self):
        self._run(
            "initdb", "--no-sync", "--auth=trust", "-U", "paciencia", "-E", "UTF8", "--no-locale"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--mode", "immediate", check=False)
        shutil.rmtree(self.directory)


def new_database_for_this_run():
    """Its URL, or "" if this run is on SQLite."""
    server = os.environ.get(SERVER_VARIABLE)
    return _new_database(server) if server else ""


def _new_database(server):
    name = f"site_{secrets.token_hex(4)}"
    query(server, f"CREATE DATABASE {name}")
    return server.replace("/postgres?", f"/{name}?")


def query(url, sql, *parameters):
    import psycopg

    with psycopg.connect(url, autocommit=True, row_factory=psycopg.rows.dict_row) as connection:
        cursor = connection.execute(sql, parameters or None)
        return cursor.fetchall() if cursor.description else []


if __name__ == "__main__":
    with Postgres() as server:
        command = [sys.executable, "-m", *sys.argv[1:]]
        code = subprocess.call(command, env=os.environ | {SERVER_VARIABLE: server.url})
    sys.exit(code)
