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
