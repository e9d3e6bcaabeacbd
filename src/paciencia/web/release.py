"""The files that make up this release of the site, as the browser sees it."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Final

import django

_WEB: Final = Path(__file__).parent
STATIC: Final = _WEB / "static"
BUNDLE: Final = "paciencia/dist/site.js"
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


def files_for_offline_use() -> list[str]:
    """What the pages that work offline need. An installed app keeps its PNGs."""
    sheets = ("base", "controls", "deck", "page", "home", "sheet", "solve")
    styles = [f"paciencia/css/{it}.css" for it in sheets]
    names = [name for name in _files_under(STATIC) if name != SERVICE_WORKER]
    wanted = (
        it for it in names if it.startswith("paciencia/dist/") or it.endswith((".svg", ".wasm"))
    )
    return [*styles, *wanted]


def _files_under(root: Path) -> list[str]:
    files = (path for path in root.rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(path.relative_to(root).as_posix() for path in files)
