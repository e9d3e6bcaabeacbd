"""Getting a site's data ready, for the server and for the operator's commands."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from typing import Final

import django
from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader

from paciencia.web.db import database
from paciencia.web.db.database import UnusableDatabaseError
from paciencia.web.db.datadir import SHARED_KEY_VARIABLE, DataDir

_KEY_TABLE: Final = "paciencia_secret"


@contextlib.contextmanager
def explain_failures(data: DataDir, doing: str = "") -> Iterator[None]:
    """Turn a failure of the disk or the database into words for the operator."""
    try:
        yield
    except (OSError, Error, sqlite3.Error) as error:
        in_postgres = database.is_shared() and isinstance(error, Error)
        place = "PostgreSQL" if in_postgres else data.root
        doing = doing or f"keep the site's data in {place}"
        raise UnusableDatabaseError(f"Cannot {doing}: {error}") from error


def open_site(data: DataDir) -> None:
    """Set Django up on a site that exists, and change nothing in it."""
    if not (database.is_shared() or data.database.exists()):
        raise UnusableDatabaseError(
            f"There is no site in {data.root}. Name its directory with --data."
        )
    data.select()
    with explain_failures(data):
        django.setup()
        connection.ensure_connection()


def prepare_site(data: DataDir) -> None:
    """Set Django up, make whatever is missing, and bring the database up to this release."""
    data.select()
    with explain_failures(data):
        data.create(with_database=not database.is_shared())
        django.setup()
        with _one_server_at_a_time():
            refuse_later_release(connection, "The database")
            call_command("migrate", verbosity=0)
            if database.is_shared():
                _adopt_shared_key(data)


def refuse_later_release(source: BaseDatabaseWrapper, name: str) -> None:
    known = MigrationLoader(source)
    if known.applied_migrations.keys() - known.disk_migrations.keys():
        raise UnusableDatabaseError(
            f"{name} was written by a later release of Paciencia. Upgrade this one first."
        )


def secret_key(data: DataDir) -> str:
    """The key that signs this site's logins, wherever it is kept."""
    if not database.is_shared():
        return data.secret_key()
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT key FROM {_KEY_TABLE}")
        return str(cursor.fetchone()[0])


def replace_secret_key(data: DataDir, key: str) -> None:
    if not database.is_shared():
        data.keep_secret_key(key)
        return
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {_KEY_TABLE} SET key = %s", [key])


@contextlib.contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """The lock goes with the connection, so a server that is killed leaves none behind."""
    if database.is_shared():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [database.lock_number("migrating")])
    try:
        yield
    finally:
        connection.close()


def _adopt_shared_key(data: DataDir) -> None:
    """A login must hold on every server, so all take the key of the first one to start."""
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TABLE IF NOT EXISTS {_KEY_TABLE} (key text NOT NULL)")
        cursor.execute(
            f"INSERT INTO {_KEY_TABLE} SELECT %s WHERE NOT EXISTS (SELECT FROM {_KEY_TABLE})",
            [data.secret_key()],
        )
    settings.SECRET_KEY = os.environ[SHARED_KEY_VARIABLE] = secret_key(data)
