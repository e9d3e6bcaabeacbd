"""The files that make up this release of the site, as the browser sees it."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Final

import django

_WEB: Final = Path(__file__).parent
STATIC: Final = _WEB / "static"
SERVICE_WORKER: Final = "paciencia/dist/service-worker.js"
SOLVER_WORKER: Final = "paciencia/dist/solver-worker.js"


@cache
def release_id() -> str:
    """Changes whenever a static file, a template or a catalogue does."""
    # The admin's own files are served under the same prefix.
    digest = hashlib.sha256(django.__version__.encode())
    for root in (STATIC, _WEB / "templates", _WEB / "locale"):
        for name in _files_under(root):
            digest.update(name.encode() + hashlib.sha256((root / name).read_bytes()).digest())
    return digest.hexdigest()[:12]


def unnamed_files() -> list[str]:
    """What a page may need although its HTML does not name it, but for the solvers."""
    return [SOLVER_WORKER, *(name for name in _files_under(STATIC) if name.endswith(".svg"))]


def solver_files() -> dict[str, str]:
    """By family."""
    return {Path(name).stem: name for name in _files_under(STATIC) if name.endswith(".wasm")}


def _files_under(root: Path) -> list[str]:
    files = (path for path in root.rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(path.relative_to(root).as_posix() for path in files)
