"""The files that make up this release of the site, as the browser sees it."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Final

import django

from paciencia.web.bundle import bundle

STATIC: Final = Path(__file__).parent / "static"
TEMPLATES: Final = Path(__file__).parent / "templates"
BUNDLE: Final = "paciencia/js/bundle.js"
TABLE_STYLES: Final = "paciencia/css/play.css"
SERVICE_WORKER: Final = "paciencia/js/sync/service-worker.js"
_SHARED_STYLES: Final = ("base", "controls", "deck")


@cache
def release_id() -> str:
    """Changes whenever a static file, a template or the way of bundling does."""
    here = Path(__file__)
    digest = hashlib.sha256(here.read_bytes() + here.with_name("bundle.py").read_bytes())
    # The admin's own files are served under the same prefix.
    digest.update(django.__version__.encode())
    for root in (STATIC, TEMPLATES):
        for name in _files_under(root):
            digest.update(name.encode() + hashlib.sha256((root / name).read_bytes()).digest())
    return digest.hexdigest()[:12]


def joined_files() -> dict[str, str]:
    """What is served besides the files as they are written, to save a table's round trips."""
    return {BUNDLE: _bundled_scripts(), TABLE_STYLES: _table_styles()}


def _table_styles() -> str:
    names = (*_SHARED_STYLES, "chrome", "screens", "table", "panels", "guide", "position")
    return "".join((STATIC / f"paciencia/css/{it}.css").read_text(encoding="utf-8") for it in names)


def _bundled_scripts() -> str:
    names = (it for it in _files_under(STATIC) if it.endswith(".js") and it != SERVICE_WORKER)
    return bundle({name: (STATIC / name).read_text(encoding="utf-8") for name in names})


def files_for_offline_use() -> list[str]:
    """What a table, the home page and the offline notice need. An installed app keeps its PNGs."""
    styles = (f"paciencia/css/{it}.css" for it in (*_SHARED_STYLES, "page", "home"))
    art = (name for name in _files_under(STATIC) if name.endswith(".svg"))
    return [BUNDLE, TABLE_STYLES, *styles, *art]


def _files_under(root: Path) -> list[str]:
    files = (path for path in root.rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(path.relative_to(root).as_posix() for path in files)
