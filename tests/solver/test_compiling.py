"""The kernels are compiled once, and only by those who need them."""

import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from paciencia.solver import cache, prepare
from paciencia.solver.family import FAMILIES


def python(*arguments, cache=None):
    environment = os.environ | ({"PACIENCIA_CACHE": str(cache)} if cache else {})
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def test_verdicts_and_the_command_line_are_imported_without_llvm():
    code = "import sys, paciencia.cli, paciencia.solver; print('llvmlite' in sys.modules)"
    assert python("-c", code).stdout == "False\n"


def test_another_installation_shares_the_cache_unless_its_kernels_differ(tmp_path, monkeypatch):
    prepare()
    copy = shutil.copytree(
        Path(cache.__file__).parent, tmp_path / "solver", copy_function=shutil.copy
    )
    monkeypatch.setattr(cache, "_HERE", copy)
    assert not cache.missing()
    with (copy / "spider" / "board.py").open("a") as source:
        source.write("COLUMNS = 9\n")
    assert cache.missing() == ["spider"]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda it: it[:-1], lambda it: it[:-1] + b"?"],
    ids=["emptied", "cut", "changed"],
)
def test_a_damaged_file_is_made_again(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("PACIENCIA_CACHE", str(tmp_path))
    for family in FAMILIES:
        file = cache.cache_file(family, "any")
        cache.read_or_make(file, lambda: b"first")
    assert not cache.missing()
    assert cache.read_or_make(file, lambda: b"second") == b"first"
    file.write_bytes(damage(file.read_bytes()))
    assert cache.missing() == [FAMILIES[-1]]
    assert cache.read_or_make(file, lambda: b"third") == cache.read(file) == b"third"


def test_those_who_want_the_same_code_wait_for_one_compile(tmp_path):
    made = []

    def make():
        made.append(time.sleep(0.05))
        return b"code"

    with ThreadPoolExecutor(3) as pool:
        codes = list(pool.map(cache.read_or_make, [tmp_path / "a.o"] * 3, [make] * 3))
    assert (codes, len(made)) == ([b"code"] * 3, 1)


@pytest.mark.slow
def test_a_compile_shows_progress_replaces_an_emptied_file_and_is_kept(tmp_path):
    prepare()
    solve = "-m", "paciencia", "solve", "bakers-dozen", "--deal", "1"
    (tmp_path / "kernels").mkdir()
    usual = cache.cache_file("dozen", "*")
    for file in usual.parent.glob(usual.name):
        (tmp_path / "kernels" / file.name).touch()
    first = python(*solve, cache=tmp_path)
    second = python("-X", "importtime", *solve, cache=tmp_path)
    assert "Compiling the solver, this once: 5 of 5" in first.stderr
    assert second.stdout == first.stdout
    assert "Compiling" not in second.stderr
    assert "numba" not in second.stderr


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
