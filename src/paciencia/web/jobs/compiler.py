"""Compiles the solver while the site is already serving, on the first start of a release."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from paciencia.pool import ProcessPool, WorkerError, WorkerOptions
from paciencia.rules import VARIANTS
from paciencia.solver import cache
from paciencia.web.jobs.workers import NICENESS, load_solver

_ONE_OF_EACH: Final = {variant.rules.family: variant for variant in VARIANTS.values()}


class Compiler:
    """One family at a time, in a process that then ends, so that Numba does not stay in memory.

    A worker that needs a family sooner compiles it for itself, and this then finds it done.
    """

    def __init__(self, on_compiled: Callable[[], None]) -> None:
        self.pending: frozenset[str] = frozenset()
        """The families still to come. Work that can wait leaves their games alone."""
        self._on_compiled = on_compiled

    def start(self) -> None:
        self.pending = frozenset(cache.missing() if cache.is_writable() else ())
        if self.pending:
            threading.Thread(target=self._run, name="compiler", daemon=True).start()

    def _run(self) -> None:
        process = ProcessPool(1, WorkerOptions(niceness=NICENESS))
        process.start()
        for family in sorted(self.pending):
            with suppress(WorkerError):  # The pool has logged the cause.
                process.submit(load_solver, _ONE_OF_EACH[family]).result()
            self.pending -= {family}
            self._on_compiled()
        process.shutdown()
