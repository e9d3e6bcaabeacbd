"""Python runs this as each process of a test's server starts, so that `Site.set_clock` works."""

import os
from datetime import datetime
from pathlib import Path

from django.utils import timezone

_clock = Path(os.environ["PACIENCIA_TEST_CLOCK"])
_true_time = timezone.now


def now():
    text = _clock.read_text() if _clock.exists() else ""
    return datetime.fromisoformat(text) if text else _true_time()


timezone.now = now

# And so that a test of a hung worker need not wait two minutes for it to be noticed.
if seconds := os.environ.get("PACIENCIA_TEST_HUNG_AFTER"):
    from paciencia.web import workers

    workers.Workers.__init__.__defaults__ = (float(seconds),)
