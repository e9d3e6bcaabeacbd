"""A log that can be pasted into a bug report, and that a flood cannot fill."""

import logging
import re
import threading
from collections.abc import Iterable
from typing import Final

LINES_A_MINUTE: Final = 10
HIDDEN: Final = "[hidden]"

_SECRETS: Final = re.compile(
    r"""
      (?<=/reset/) [^\s'"]+              # A link that resets a password.
    | (?<=://) [^\s/]+ (?=@)             # The user and password of a URL.
    | (?<=password=) [^\s&]+             # The same, as PostgreSQL may be given it.
    | (?<=DETAIL:\ \ ) .+                # PostgreSQL quotes the row that it refuses.
    """,
    re.VERBOSE,
)


class RedactingFormatter(logging.Formatter):
    """Hides the site's own secrets, and whatever has the shape of one, in tracebacks too."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [it for it in secrets if it]

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security."):
            record.exc_info = None  # A request that was rightly refused is no fault in the code.
        text = _SECRETS.sub(HIDDEN, super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return text


class RateLimitFilter(logging.Filter):
    """Passes the first few warnings or errors of each kind in a minute. Metrics count them all."""

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._minute = 0
        self._counts: dict[object, int] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        # By where it was logged and not by its words, which a visitor may have chosen.
        kind = record.name, record.pathname, record.lineno, record.exc_info and record.exc_info[0]
        with self._lock:
            if (minute := int(record.created // 60)) > self._minute:
                self._minute, self._counts = minute, {}
            count = self._counts[kind] = self._counts.get(kind, 0) + 1
        if count == LINES_A_MINUTE:
            record.msg = f"{record.msg} (No more like this in this minute.)"
        return count <= LINES_A_MINUTE
