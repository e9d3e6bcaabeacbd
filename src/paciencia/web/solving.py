"""This web process's one set of solver workers, and the two things that use it."""

import os
import threading

from paciencia.web import shelf
from paciencia.web.searches import Searches
from paciencia.web.workers import Workers

# At least two, because restocking may hold one. Beyond four, memory runs out before demand does.
workers = Workers(count=max(2, min(4, (os.cpu_count() or 2) - 1)))
searches = Searches(workers)


def start() -> None:
    workers.start()
    threading.Thread(target=shelf.keep_stocked, args=(workers,), name="shelf", daemon=True).start()
