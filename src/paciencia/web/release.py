"""The files that make up this release of the site, as the browser sees it."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Final

from paciencia.web.bundle import bundle

STATIC: Final = Path(__file__).parent / "static"
TEMPLATES: Final = Path(__file__).parent / "templates"
BUNDLE: Final = "paciencia/js/bundle.js"
SERVICE_WORKER: Final = "paciencia/js/sync/service-worker.js"


@cache
def release_id() -> str:
    """Changes whenever a static file, a template or the way of bundling does."""
    digest = hashlib.sha256(Path(__file__).with_name("bundle.py").read_bytes())
    for root in (STATIC, TEMPLATES):
        for name in _files_under(root):
            digest.update(name.encode() + hashlib.sha256((root / name).read_bytes()).digest())
    return digest.hexdigest()[:12]


def bundled_scripts() -> str:
    names = (it for it in _files_under(STATIC) if it.endswith(".js") and it != SERVICE_WORKER)
    return bundle({name: (STATIC / name).read_text(encoding="utf-8") for name in names})


def files_for_offline_use() -> list[str]:
    """The modules are in the bundle, and the PNGs are icons that an installed app keeps itself."""
    return [BUNDLE, *(name for name in _files_under(STATIC) if not name.endswith((".js", ".png")))]


def _files_under(root: Path) -> list[str]:
    files = (path for path in root.rglob("*") if path.is_file() and not path.name.startswith("."))
    return sorted(path.relative_to(root).as_posix() for path in files)
