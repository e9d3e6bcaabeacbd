"""The directory in which a site keeps everything that it writes."""

import contextlib
import os
import secrets
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import platformdirs

SHARED_KEY_VARIABLE: Final = "_PACIENCIA_SHARED_KEY"
"""How a server hands its own processes the key that it found in PostgreSQL."""


def default_data_dir() -> Path:
    return platformdirs.user_data_path("paciencia", appauthor=False)


@dataclass(frozen=True)
class DataDir:
    root: Path

    @property
    def database(self) -> Path:
        return self.root / "paciencia.sqlite3"

    @property
    def static(self) -> Path:
        return self.root / "static"

    @property
    def clock(self) -> Path:
        return self.root / "expiry-clock"

    @property
    def _key_file(self) -> Path:
        return self.root / "secret-key"

    def secret_key(self) -> str:
        """Empty until `create` has run."""
        if shared := os.environ.get(SHARED_KEY_VARIABLE):
            return shared
        return self._key_file.read_text().strip() if self._key_file.exists() else ""

    def select(self) -> None:
        """Make this the site that Django sets up, here and in the processes started from here."""
        os.environ["DJANGO_SETTINGS_MODULE"] = "paciencia.web.settings"
        os.environ["PACIENCIA_DATA"] = str(self.root)

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Servers that start together in one directory must take turns to prepare it."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        with contextlib.ExitStack() as held:
            if sys.platform != "win32":
                import fcntl

                directory = os.open(self.root, os.O_RDONLY)
                held.callback(os.close, directory)
                with contextlib.suppress(OSError):  # Some network disks have no such locks.
                    fcntl.flock(directory, fcntl.LOCK_EX)
            yield

    def create(self, with_database: bool = True) -> None:
        """Make whatever is missing, readable by this user alone."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        if with_database:
            self.database.touch(mode=0o600)
        if not self.secret_key():
            self.keep_secret_key(secrets.token_urlsafe(48))

    def keep_secret_key(self, key: str) -> None:
        # A temporary file is private from birth, and a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=self.root, delete=False) as draft:
            draft.write(key)
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(self._key_file)
