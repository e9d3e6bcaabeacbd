"""The command as a shell meets it: colour, completion, pipes and Ctrl-C."""

import contextlib
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import click
import pytest

from paciencia.deals import deal
from paciencia.importers import import_board
from paciencia.notation import write_board
from paciencia.rules import VARIANTS

COMMAND = Path(sys.executable).with_name("paciencia")


def on_a_terminal(arguments, **environment):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"} | environment
    shown = b""
    with subprocess.Popen(
        [COMMAND, *arguments.split()], stdout=theirs, stderr=theirs, env=environment
    ):
        os.close(theirs)
        with contextlib.suppress(OSError):
            while more := os.read(ours, 1 << 16):
                shown += more
    os.close(ours)
    return shown.decode().replace("\r\n", "\n")


@pytest.mark.parametrize(
    "variant", [pytest.param("bakers-dozen", marks=pytest.mark.slow), "spider-4"]
)
def test_a_terminal_gets_colours_and_its_board_can_be_copied(variant):
    shown = on_a_terminal(f"deal {variant} 1")
    assert "\x1b[38;5;160m" in shown
    assert "♥" in shown
    assert import_board(VARIANTS[variant], click.unstyle(shown)) == deal(VARIANTS[variant], 1)


def test_no_color_gives_the_plain_form():
    shown = on_a_terminal("deal spider-4 1", NO_COLOR="1")
    assert shown == write_board(deal(VARIANTS["spider-4"], 1))


@pytest.mark.slow
def test_a_terminal_without_suit_signs_gets_letters():
    assert on_a_terminal("deal spider-4 1", PYTHONIOENCODING="ascii").isascii()


@pytest.mark.slow
def test_a_survey_shows_progress_and_time_left_on_a_terminal():
    shown = click.unstyle(on_a_terminal("survey spanish-patience --deals 1-500 --jobs 1"))
    assert "500 of 500, 0:00:00 left" in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("su", ["survey"]),
        ("solve spi", ["spider-1", "spider-2", "spider-4"]),
        ("survey spider-1 --sc", ["--scheduler"]),
    ],
)
def test_bash_completes_commands_variants_and_options(typed, offered):
    script = f"""
        eval "$(_PACIENCIA_COMPLETE=bash_source paciencia)"
        COMP_WORDS=(paciencia {typed}); COMP_CWORD={len(typed.split())}
        _paciencia_completion paciencia; echo "${{COMPREPLY[@]}}"
    """
    environment = os.environ | {"PATH": f"{COMMAND.parent}:{os.environ['PATH']}"}
    assert (
        subprocess.check_output(["bash", "-c", script], env=environment, text=True).split()
        == offered
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "--help",
        "deal spider-4 1",
        "solve spanish-patience --deal 1",
        "survey spanish-patience --deals 1-1000000 --jobs 2 --out -",
    ],
)
def test_a_closed_pipe_ends_it_without_a_word(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    ended = subprocess.run([COMMAND, *arguments.split()], stdout=writing, stderr=PIPE, timeout=120)
    os.close(writing)
    assert ended.stderr == b""


@pytest.mark.slow
def test_ctrl_c_ends_a_search(tmp_path):
    for name, number in (("easy", 1), ("hard", 14934)):
        (tmp_path / name).write_text(write_board(deal(VARIANTS["spider-4"], number)))
    command = [COMMAND, "solve", "spider-4", "easy", "hard", "--json", "--seconds", "60"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=PIPE, stderr=PIPE) as solve:
        solve.stdout.readline()
        solve.send_signal(signal.SIGINT)
        assert (solve.communicate(timeout=30)[1], solve.returncode) == (b"", 130)


@pytest.mark.slow
def test_ctrl_c_ends_the_first_compile(tmp_path):
    command = [COMMAND, "solve", "spider-1", "--deal", "1"]
    environment = os.environ | {"PACIENCIA_CACHE": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stderr=PIPE) as solve:
        assert solve.stderr.readline().startswith(b"Compiling")
        solve.send_signal(signal.SIGINT)
        assert b"Traceback" not in solve.communicate(timeout=30)[1]
    assert solve.returncode == 130
