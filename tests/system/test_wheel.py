"""The wheel, built from the sdist and installed as a user would, far from this checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.site import wait_until

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=900, **{"env": environment} | options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A read-only virtual environment that holds the wheel and only what it asks for."""
    directory = tmp_path_factory.mktemp("wheel")
    venv = directory / "venv"
    run(sys.executable, "-m", "build", "--outdir", directory, ROOT)
    run(sys.executable, "-m", "venv", venv)
    (wheel,) = directory.glob("*.whl")
    pinned = ROOT / "requirements" / "run.txt"
    run(venv / "bin/pip", "install", "--only-binary=:all:", "--no-compile", "-c", pinned, wheel)
    run("chmod", "-R", "a-w", venv)
    yield venv
    run("chmod", "-R", "u+w", venv)
    shutil.rmtree(venv)


def as_a_user(*command):
    """Root writes where it likes, unless it gives up that right."""
    humbled = [shutil.which("setpriv"), "--bounding-set=-dac_override", "--inh-caps=-all"]
    return [*(humbled if os.geteuid() == 0 else []), *command]


def test_the_wheel_holds_every_file_of_the_package(installed):
    def files(package):
        found = (file for file in package.rglob("*") if file.is_file() and file.suffix != ".pyc")
        return {file.relative_to(package) for file in found}

    assert files(next(installed.glob("lib/*/site-packages/paciencia"))) == files(
        ROOT / "src/paciencia"
    )


def test_it_solves_and_serves_with_no_compiler_and_no_right_to_write(installed, tmp_path):
    command, python = installed / "bin/paciencia", installed / "bin/python"
    away = {"cwd": tmp_path, "env": {"HOME": str(tmp_path), "PATH": str(command.parent)}}
    probe = "import os, paciencia as p; print(p.__path__[0], os.access(p.__path__[0], os.W_OK))"
    where, is_writable = run(*as_a_user(python, "-c", probe), **away).split()
    assert (Path(where).is_relative_to(installed), is_writable) == (True, "False")

    solved = run(*as_a_user(command, "solve", "bakers-dozen", "--deal", "1", "--json"), **away)
    assert json.loads(solved)["verdict"] == "winnable"

    log = tmp_path / "log"
    with log.open("w") as output:
        serve = as_a_user(command, "serve", "--port", "0")
        server = subprocess.Popen(serve, stdout=output, stderr=output, **away)

    def address():
        assert server.poll() is None, log.read_text()
        return re.search(r"Paciencia is at (\S+)", log.read_text())

    try:
        url = wait_until(address, "the server to start", seconds=600)[1]
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as browser:
            page = browser.get("/play/spider-1").raise_for_status().text
            assets = re.findall(r'(?:src|href)="(/static/[^"#]+)', page)
            assert any(asset.endswith(".js") for asset in assets)
            assert {browser.get(path).status_code for path in ["/", "/healthz", *assets]} == {200}
    finally:
        server.terminate()
        server.wait(60)
    assert "Traceback" not in log.read_text()
