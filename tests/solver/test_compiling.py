"""The kernels are compiled once, and only by those who need them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import paciencia


def python(*arguments, cache=None):
    environment = os.environ | ({"PACIENCIA_CACHE": str(cache)} if cache else {})
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def test_verdicts_and_the_command_line_are_imported_without_numba():
    code = "import sys, paciencia.cli, paciencia.solver; print('numba' in sys.modules)"
    assert python("-c", code).stdout == "False\n"


def test_another_installation_is_not_taken_to_be_compiled(tmp_path, monkeypatch):
    ask = "from paciencia.solver import cache; print(cache.is_compiled())"
    mark = "from paciencia.solver import cache; cache.mark_compiled(cache.KERNEL_SETS)"
    assert python("-c", f"{mark}; {ask}", cache=tmp_path).stdout == "True\n"
    shutil.copytree(Path(paciencia.__file__).parent, tmp_path / "elsewhere" / "paciencia")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "elsewhere"))
    assert python("-c", ask, cache=tmp_path).stdout == "False\n"


@pytest.mark.slow
def test_the_first_compile_shows_progress_and_is_kept(tmp_path):
    solve = "-m", "paciencia", "solve", "bakers-dozen", "--deal", "1"
    first = python(*solve, cache=tmp_path)
    compiled = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.nbc")}
    second = python(*solve, cache=tmp_path)
    assert "Compiling the solver, this once: 6 of 6" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, "")
    assert len(compiled) == 6
    assert compiled == {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*.nbc")}


@pytest.mark.slow
def test_kernels_stay_inside_their_arrays_on_boards_of_odd_shapes(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    done = python("-m", "tests.solver.odd_boards", cache=tmp_path)
    assert set(done.stdout.split()) == {"winnable", "unwinnable", "unknown"}


@pytest.mark.slow
def test_the_solver_works_where_no_cache_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    done = python("-m", "paciencia", "solve", "spider-1", "--deal", "1", cache=tmp_path / "file")
    assert done.stdout.startswith("Winnable in")
