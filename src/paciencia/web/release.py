"""The files that make up this release of the site, as the browser sees it."""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Final

STATIC: Final = Path(__file__).parent / "static"
TEMPLATES: Final = Path(__file__).parent / "templates"

_STATIC_IMPORT: Final = re.compile(
    r"""^(?:import|export)\s+(?:[^;"']*?\sfrom\s+)?["'](\.[^"']+)["']""", re.MULTILINE
)


@cache
def release_id() -> str:
    """Changes whenever a static file or a template does."""
    digest = hashlib.sha256()
    for root in (STATIC, TEMPLATES):
        for name in files_under(root):
            digest.update(name.encode() + hashlib.sha256((root / name).read_bytes()).digest())
    return digest.hexdigest()[:12]


def files_under(root: Path) -> list[str]:
    return sorted(path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())


@cache
def import_graph(entry: str, root: Path = STATIC) -> tuple[str, ...]:
    """A module and all that it imports before it can run, nearest first."""
    found = [entry]
    for name in found:
        for relative in _STATIC_IMPORT.findall((root / name).read_text(encoding="utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in found:
                found.append(imported)
    return tuple(found)
