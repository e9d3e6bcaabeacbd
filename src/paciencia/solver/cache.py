"""Where compiled kernels are kept, and whether they are there. This does not load Numba."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Final

import platformdirs

KERNEL_SETS: Final = ("dozen", "spider", "fair")


def is_compiled(kernel_sets: Iterable[str] = KERNEL_SETS) -> bool:
    directory = cache_directory()
    return all(directory and (directory / f"{name}.compiled").exists() for name in kernel_sets)


def mark_compiled(kernel_sets: Iterable[str]) -> None:
    if directory := cache_directory():
        for name in kernel_sets:
            (directory / f"{name}.compiled").touch()


@cache
def cache_directory() -> Path | None:
    """Where compiled code is kept, or None if the user's cache cannot be written.

    Numba notices edits to a kernel's own file but not to the helpers it calls, so the name of
    the directory is a hash of all the sources. Numba also compiles afresh for a file with another
    path or time, and so must this, or `is_compiled` would answer for another installation.
    """
    digest = hashlib.sha256(f"{version('numba')} {sys.implementation.cache_tag}".encode())
    for source in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(os.fsencode(f"{source} {source.stat().st_mtime}") + source.read_bytes())
    root = os.environ.get("PACIENCIA_CACHE") or platformdirs.user_cache_dir("paciencia")
    directory = Path(root, "kernels", digest.hexdigest()[:16])
    try:
        directory.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=directory).close()
    except OSError:
        return None
    return directory
