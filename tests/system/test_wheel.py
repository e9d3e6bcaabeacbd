"""The wheel, built from the sdist and installed as a user would, far from this checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.support.site import wait_until

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PINNED = ROOT / "requirements/run.txt"
UV_PIP = [sys.executable, "-m", "uv", "pip"]
PLATFORMS = [
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    "x86_64-pc-windows-msvc",
]


def run(*command, **options):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=900, **{"env": environment} | options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    directory = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "build", "--outdir", directory, ROOT)
    return next(directory.glob("*.whl"))


@pytest.fixture(scope="module", params=["pinned", "lowest"])
def installed(request, wheel, tmp_path_factory):
    """A read-only virtual environment that holds the wheel and only what it asks for."""
    venv = tmp_path_factory.mktemp(request.param) / "venv"
    run(sys.executable, "-m", "venv", venv)
    versions = PINNED
    if request.param == "lowest":
        versions = venv / "lowest.txt"
        lowest = ["--resolution=lowest-direct", "--only-binary=:all:", "--python", sys.executable]
        run(*UV_PIP, "compile", *lowest, "--output-file", versions, ROOT / "pyproject.toml")
    run(venv / "bin/pip", "install", "--only-binary=:all:", "--no-compile", "-c", versions, wheel)
    run("chmod", "-R", "a-w", venv)
    yield venv
    run("chmod", "-R", "u+w", venv)
    shutil.rmtree(venv)


def as_a_user(*command):
    """Root writes where it likes, unless it gives up that right."""
    humbled = [shutil.which("setpriv"), "--bounding-set=-dac_override", "--inh-caps=-all"]
    return [*(humbled if os.geteuid() == 0 else []), *command]


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_pinned_package_has_a_wheel_for(platform, python):
    there = ["--python-platform", platform, "--python-version", python, "--python", sys.executable]
    resolved = run(*UV_PIP, "compile", "--only-binary=:all:", *there, PINNED)
    assert "numba==" in resolved


def test_the_wheel_holds_every_file_of_the_package_but_the_sources_of_generated_ones(wheel):
    source = ROOT / "src"
    files = (it for it in source.rglob("*") if it.is_file() and it.suffix not in (".pyc", ".po"))
    names = {file.relative_to(source).as_posix() for file in files}
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert shipped == {name for name in names if not name.startswith("paciencia/web/js/")}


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
            others = ["/", "/healthz", "/api/v1/openapi.json", "/api/v1/deals/spider-1"]
            assert {browser.get(path).status_code for path in [*others, *assets]} == {200}
            german = browser.get("/play/freecell", headers={"Accept-Language": "de"}).text
            assert ('lang="de"' in german, "Tipp" in german) == (True, True)
    finally:
        server.terminate()
        server.wait(60)
    assert "Traceback" not in log.read_text()
