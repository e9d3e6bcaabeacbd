"""The processes that run the solver for the site, so that a search never slows a page."""

from collections.abc import Callable
from dataclasses import replace
from time import process_time
from typing import Final, TypeVar

from paciencia import solver
from paciencia.pool import ProcessPool, WorkerOptions
from paciencia.processes import usable_cores
from paciencia.rules import VARIANTS, Variant
from paciencia.solver import cache
from paciencia.solver.verdicts import Budget
from paciencia.web import limits

T = TypeVar("T")

NICENESS: Final = 10


def load_solver(variant: Variant) -> None:
    """Naming `solver.prepare` itself would load LLVM into the web process."""
    solver.prepare(variant)


def _load_what_is_compiled() -> None:
    """The rest is loaded at first use, since `compiler.py` is putting it in the cache."""
    to_come = cache.missing() if cache.is_writable() else []
    for variant in VARIANTS.values():
        if variant.rules.family not in to_come:
            load_solver(variant)


_OPTIONS: Final = WorkerOptions(
    prepare=_load_what_is_compiled,
    niceness=NICENESS,
    # Budgets are a few seconds of CPU time, which a busy machine hands out slowly.
    job_seconds=120,
    # With no cache that it can write, each worker compiles the solver for itself.
    start_seconds=600,
    missed_heartbeats=15,
    retry_delays=(0, 5, 30, 120),
)


def new_pool() -> ProcessPool:
    # At least two, because background jobs may hold one. Beyond four, memory runs out first.
    return ProcessPool(max(2, min(4, usable_cores() - 1)), _OPTIONS)


def site_budget(budget: Budget) -> Budget:
    """With no more memory than a worker may use."""
    return replace(budget, megabytes=limits.SEARCH_MEGABYTES)


def timed(job: Callable[[], T]) -> tuple[T, float]:
    """The job's answer, and the CPU seconds that it took. This runs in a worker, without Django."""
    began = process_time()
    return job(), process_time() - began
