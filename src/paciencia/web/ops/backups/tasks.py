"""What `paciencia backup`, `restore` and `move-to-postgres` do."""

import contextlib
import sqlite3
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from paciencia.web.db import database
from paciencia.web.db.database import UnusableDatabaseError
from paciencia.web.db.datadir import DataDir
from paciencia.web.ops import preparing
from paciencia.web.ops.backups import archive, rows


@dataclass(frozen=True, slots=True)
class Loaded:
    accounts: int
    games: int
    key_changed: bool
    previous_backup: Path | None
    """A backup of what was there before."""


def back_up(data: DataDir, target: Path, replace: bool) -> None:
    """The site as it was at one instant. Play goes on meanwhile."""
    if target.exists():
        archive.check_header(target)
        if not replace:
            raise UnusableDatabaseError(f"{target} exists. Choose another name, or add --replace.")
    preparing.open_site(data)
    with preparing.explain_failures(data, doing=f"write a backup to {target}"):
        if not MigrationRecorder(connection).has_table():
            raise UnusableDatabaseError("This database holds no site, so there is nothing to save.")
        with _snapshot():
            _write(data, target)


def restore(data: DataDir, backup: Path, replace: bool) -> Loaded:
    """All of it or none. A running server sees the old site, and then the new."""
    archive.check_header(backup)
    preparing.prepare_site(data)
    with preparing.explain_failures(data), _scratch_file(data.root) as copy:
        key = archive.unpack(backup, copy)
        advice = "With --replace, they are saved to a backup of their own and then replaced."
        return _load(data, copy, key, str(backup), refusal=None if replace else advice)


def move_to_postgres(data: DataDir) -> Loaded:
    """The SQLite file is left as it was."""
    if not database.is_shared():
        raise UnusableDatabaseError(f"Set {database.URL_VARIABLE} to the database to move to.")
    if not data.database.exists():
        raise UnusableDatabaseError(
            f"There is no site in {data.root}. Name its directory with --data."
        )
    with (
        preparing.explain_failures(data),
        _stopped_site(data) as source,
        _scratch_file(data.root) as copy,
    ):
        key = data.secret_key()
        source.execute("VACUUM INTO ?", [str(copy)])
        preparing.prepare_site(data)
        return _load(data, copy, key, str(data.database), refusal="Move into an empty database.")


def _write(data: DataDir, target: Path) -> None:
    with _scratch_file(target.parent) as copy:
        if database.is_shared():
            preparing.refuse_later_release(connection, "The database")
            with rows.scratch(copy) as scratch:
                rows.copy_schema(connection, scratch)
                with transaction.atomic(scratch.alias):
                    rows.replace_all(connection, scratch)
        else:
            with contextlib.closing(sqlite3.connect(data.database)) as source:
                source.execute("VACUUM INTO ?", [str(copy)])
        archive.pack(copy, preparing.secret_key(data), target)


def _load(data: DataDir, copy: Path, key: str, name: str, refusal: str | None) -> Loaded:
    """`refusal` is the advice to give if the site has players. Without one, they are replaced."""

    def count(model: str) -> int:
        return int(apps.get_model("paciencia", model).objects.count())

    with rows.scratch(copy) as scratch:
        preparing.refuse_later_release(scratch, name)
        rows.upgrade(scratch)
        previous_backup = None
        with transaction.atomic():
            rows.lock_all(connection)
            if count("Player"):
                if refusal:
                    raise UnusableDatabaseError(f"The database has players already. {refusal}")
                previous_backup = (
                    data.root / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.backup"
                )
                _write(data, previous_backup)
            rows.replace_all(scratch, connection)
            accounts, games = count("Account"), count("StoredGame")
    key_changed = bool(key) and key != preparing.secret_key(data)
    if key_changed:
        preparing.replace_secret_key(data, key)
    return Loaded(accounts, games, key_changed, previous_backup)


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    """On SQLite the copy is one statement, and a transaction here would hold up the players."""
    if not database.is_shared():
        yield
        return
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


@contextlib.contextmanager
def _stopped_site(data: DataDir) -> Iterator[sqlite3.Connection]:
    """A running server would go on acknowledging moves that the copy lacks."""
    source = sqlite3.connect(data.database, isolation_level=None, timeout=1)
    with contextlib.closing(source):
        try:
            # In WAL mode, this fails while any other process so much as has the file open.
            source.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise UnusableDatabaseError(
                f"The site in {data.root} is running. Stop it, so that no move is left behind."
            ) from error
        yield source


@contextlib.contextmanager
def _scratch_file(directory: Path) -> Iterator[Path]:
    """Beside the data rather than in /tmp, which may be too small for it."""
    with tempfile.TemporaryDirectory(prefix=".paciencia-", dir=directory) as private:
        yield Path(private, "copy.sqlite3")
