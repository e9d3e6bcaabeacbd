"""Which database the site uses, and how it connects."""

from paciencia.web.datadir import DataDir


def configuration(data: DataDir) -> dict[str, object]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data.database,
        # Opening SQLite costs more than a whole request does.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
            # A transaction that begins as a reader fails at once, rather than waiting, when it
            # comes to write after another has.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
        },
    }
