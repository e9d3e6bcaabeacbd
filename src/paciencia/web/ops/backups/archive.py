"""The file that a backup is: an SQLite database of the whole site, gzipped.

It holds its own record of migrations, so any later release can bring it up to date as it would a
site. One more table marks it as a backup and holds the secret key. Gzip adds a checksum.
"""

import contextlib
import gzip
import os
import shutil
import sqlite3
import zlib
from pathlib import Path
from typing import Final

from django.utils import timezone

from paciencia.web.db.database import UnusableDatabaseError

FORMAT: Final = 1
_SQLITE_HEADER: Final = b"SQLite format 3\0"


def pack(copy: Path, secret_key: str, target: Path) -> None:
    """Make a backup of this copy, which must be on the target's disk. It appears whole or not."""
    with contextlib.closing(sqlite3.connect(copy, isolation_level=None)) as rows:
        rows.execute("PRAGMA journal_mode=DELETE")
        rows.execute("CREATE TABLE paciencia_backup (format int, made_at text, secret_key text)")
        mark = (FORMAT, timezone.now().isoformat(), secret_key)
        rows.execute("INSERT INTO paciencia_backup VALUES (?, ?, ?)", mark)
    draft = copy.with_suffix(".gz")
    draft.touch(mode=0o600)
    with copy.open("rb") as plain, draft.open("wb") as file:
        with gzip.GzipFile(fileobj=file, mode="wb", filename="", compresslevel=3) as packed:
            shutil.copyfileobj(plain, packed)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(target)
    _sync_directory(target.parent)


def check_header(backup: Path) -> None:
    """Refuse at once what is plainly something else."""
    with contextlib.suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(backup) as file:
        if file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
            return
    raise UnusableDatabaseError(f"{backup} is not a backup that `paciencia backup` made.")


def unpack(backup: Path, copy: Path) -> str:
    """Write the backup's database to `copy`, and return its secret key."""
    try:
        with gzip.open(backup) as packed, copy.open("wb") as plain:
            shutil.copyfileobj(packed, plain)
        with contextlib.closing(sqlite3.connect(copy)) as rows:
            (written_as,) = rows.execute("SELECT format FROM paciencia_backup").fetchone()
            if written_as > FORMAT:
                raise UnusableDatabaseError(
                    f"{backup} was written by a later release of Paciencia. Upgrade this one first."
                )
            return str(rows.execute("SELECT secret_key FROM paciencia_backup").fetchone()[0])
    except (gzip.BadGzipFile, EOFError, zlib.error, sqlite3.Error) as error:
        raise UnusableDatabaseError(f"{backup} is damaged or cut short: {error}") from error


def _sync_directory(directory: Path) -> None:
    """Until this, a power cut could lose the file's name. Windows has no such step."""
    if os.name == "posix":
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
