"""Argon2id, within a fixed amount of memory however many log in at once."""

import threading

from django.contrib.auth.hashers import Argon2PasswordHasher


class Hasher(Argon2PasswordHasher):
    """Django's own takes 100 MiB and eight cores for a hash, on every web thread at once."""

    memory_cost = 46 * 1024  # KiB. OWASP asks for one pass over this much.
    time_cost = 2
    parallelism = 1

    def __init__(self) -> None:
        self._one_at_a_time = threading.Lock()  # Django makes one hasher for the whole process.

    def encode(self, password: str, salt: str) -> str:
        with self._one_at_a_time:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with self._one_at_a_time:
            return super().verify(password, encoded)
