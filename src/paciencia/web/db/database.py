"""Which database the site uses: SQLite in its data directory, or PostgreSQL by `DATABASE_URL`."""

import contextlib
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from django.db import connection, transaction

from paciencia.web.db.datadir import DataDir

URL_VARIABLE: Final = "DATABASE_URL"
BUSY_SECONDS: Final = 10

# Without these, a database that vanishes from the network holds each thread for a quarter of an
# hour. The URL may set others.
_NETWORK_TIMEOUTS: Final = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
}


class UnusableDatabaseError(Exception):
    """The message tells the operator why, and never repeats the URL, which may hold a password."""


def is_shared() -> bool:
    """Whether the site is on PostgreSQL, where other servers may be at work too."""
    return bool(os.environ.get(URL_VARIABLE, "").strip())


def configuration(data: DataDir) -> dict[str, Any]:
    return _postgres(os.environ[URL_VARIABLE].strip()) if is_shared() else sqlite(data.database)


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        # Opening SQLite costs more than a whole request does.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # With NORMAL, a power cut could take back moves that had been acknowledged. On macOS
            # it could even with FULL, since a plain fsync leaves them in the drive's cache there.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA fullfsync=ON; PRAGMA journal_size_limit=16777216",
            # A transaction that begins as a reader fails at once, rather than waiting, when it
            # comes to write after another has.
            "transaction_mode": "IMMEDIATE",
            "timeout": BUSY_SECONDS,
        },
    }


def _postgres(url: str) -> dict[str, Any]:
    form = f"{URL_VARIABLE} must look like postgresql://user:password@host:5432/name"
    if not url.startswith(("postgres://", "postgresql://")):
        raise UnusableDatabaseError(f"{form}. Leave it unset for SQLite.")
    try:
        import psycopg
    except ImportError:
        raise UnusableDatabaseError(
            f"{URL_VARIABLE} needs the extra paciencia[postgres]. "
            'Add it with: pip install "psycopg[binary]"'
        ) from None
    try:
        # The client library's own reading, so that a URL which works in psql works here.
        options = psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        options = {}
    # A bare @ in a password would otherwise be quoted back as part of the host's name.
    if not options.get("dbname") or "@" in f"{options.get('host')}{options['dbname']}":
        raise UnusableDatabaseError(f"{form}, with any @, / or % in the password percent-encoded.")
    names = {"NAME": "dbname", "USER": "user", "PASSWORD": "password"}
    names |= {"HOST": "host", "PORT": "port"}
    return {
        "ENGINE": "django.db.backends.postgresql",
        **{ours: options.pop(theirs, "") for ours, theirs in names.items()},
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": {"application_name": "paciencia", **_NETWORK_TIMEOUTS, **options},
    }


@contextlib.contextmanager
def exclusively(*subjects: str) -> Iterator[None]:
    """A transaction that waits for any other about one of these subjects, on any server.

    Use it to look and then write. SQLite needs no more than the transaction, having one writer.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # In one order everywhere, so that two transactions cannot wait for each other.
                for number in sorted(map(lock_number, subjects)):
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])
        yield


def lock_number(subject: str) -> int:
    return zlib.crc32(subject.encode())
