import subprocess
import sys
from subprocess import PIPE

import pytest

from paciencia import solver
from paciencia.rules import VARIANTS


@pytest.fixture
def start(tmp_path):
    """Starts `python -m ...` in a process group of its own, and sees that it does not linger."""
    solver.prepare(VARIANTS["spanish-patience"])
    started = []

    def start(command, output=PIPE, cwd=tmp_path):
        process = subprocess.Popen(
            [sys.executable, "-m", *command.split()],
            cwd=cwd,
            stdout=output,
            stderr=output,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def out(tmp_path):
    (file := tmp_path / "out.jsonl").touch()
    return file
