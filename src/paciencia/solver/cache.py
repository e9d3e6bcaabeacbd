"""Where compiled kernels are kept, and whether they are there. This does not load the compiler.

A family's machine code is one file, led by its checksum, so a damaged one is compiled again.
"""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Final

import filelock
import platformdirs

from paciencia.solver.family import FAMILIES

_HERE: Final = Path(__file__).parent
_NOT_COMPILED: Final = (
    "__init__.py",
    "cache.py",
    "encoding.py",
    "family.py",
    "host.py",
    "reasons.py",
    "solving.py",
    "verdicts.py",
)
_BUILT_ON: Final = {"dozen": ("open_deck",), "freecell": ("open_deck",)}
"""The folders of kernels that only some families share."""
_LONGEST_WAIT: Final = 600
"""Seconds to wait for another process's compile, which may be stuck."""
_CHECKSUM_SIZE: Final = hashlib.sha256().digest_size


def sources(family: str) -> list[Path]:
    """The files that a family's kernels are compiled from."""
    shared = [*_HERE.glob("*.py"), *_HERE.glob("compiler/*.py")]
    files = [it for it in shared if it.name not in _NOT_COMPILED]
    for folder in (family, *_BUILT_ON.get(family, ())):
        files += (_HERE / folder).rglob("*.py")
    return sorted(files, key=Path.as_posix)


def _folder() -> Path:
    root = os.environ.get("PACIENCIA_CACHE") or platformdirs.user_cache_dir("paciencia")
    return Path(root, "kernels")


def cache_file(family: str, processor: str, other_sources: Iterable[Path] = ()) -> Path:
    """Named by all that the code depends on, so that installations can share the directory."""
    digest = hashlib.sha256(f"{version('numba')} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for source in (*sources(family), *other_sources):
        digest.update(source.read_bytes())
    return _folder() / f"{family}-{digest.hexdigest()[:16]}-{processor}.o"


def missing() -> list[str]:
    """The families that are not in the cache for any processor: asking which would load LLVM."""
    patterns = {family: cache_file(family, "*") for family in FAMILIES}
    return [name for name, it in patterns.items() if not any(map(read, it.parent.glob(it.name)))]


def is_writable() -> bool:
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=_folder()).close()
    except OSError:
        return False
    return True


def read(file: Path) -> bytes | None:
    """The code in a file, unless it is missing or damaged."""
    try:
        content = file.read_bytes()
    except OSError:
        return None
    checksum, code = content[:_CHECKSUM_SIZE], content[_CHECKSUM_SIZE:]
    return code if hashlib.sha256(code).digest() == checksum else None


def read_or_make(file: Path, make: Callable[[], bytes]) -> bytes:
    """Processes that want the same code wait for one to make it. The cache may be read-only."""
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):
            file.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(file.with_suffix(".lock"), _LONGEST_WAIT))
        if code := read(file):
            return code
        code = make()
        with suppress(OSError):
            file.write_bytes(hashlib.sha256(code).digest() + code)
        return code
