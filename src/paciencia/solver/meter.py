"""Keeping a search inside its budget.

A search runs in slices of a fixed number of positions, and the host is asked the time between
slices. So no search depends on the time, and Ctrl-C is heard at once.
"""

from collections.abc import Callable
from typing import Final, TypeVar

from paciencia.solver.bits import bit_length
from paciencia.solver.codes import PAUSED
from paciencia.solver.job import Job, now, stop, stop_if_late
from paciencia.solver.kernels import helper, routine

SLICE: Final = 1000
"""Positions between two looks at the clock: well under a millisecond."""

RESERVE: Final = 10 << 20
"""Bytes set aside for the parts of a workspace that do not grow with it."""

Workspace = TypeVar("Workspace")


@routine
def _next_slice(job: Job) -> int:
    if job.positions >= job.most_positions:
        stop(job)
    stop_if_late(job)
    return int(min(float(SLICE), job.most_positions - job.positions))


@routine
def run(
    job: Job, advance: Callable[[Workspace, int], tuple[int, int]], workspace: Workspace
) -> int:
    """Let a search go on until it has an outcome. If the budget ends first, so does the job."""
    outcome = PAUSED
    while outcome == PAUSED:
        outcome, tried = advance(workspace, _next_slice(job))
        job.positions += tried
    return outcome


@helper
def start_shortening(job: Job) -> bool:
    """Whether a shorter line is wanted. If so, the time for that starts now."""
    if job.shorten_for > 0:
        job.deadline = min(job.deadline, now(job) + job.shorten_for)
    return job.shorten_for > 0


@helper
def positions_left(job: Job) -> float:
    """What the budget still allows, if the search keeps its pace."""
    seconds = now(job)
    pace = (job.positions + 1) / max(seconds, 1e-6)
    return min(job.most_positions - job.positions, (job.deadline - seconds) * pace)


@helper
def most_that_fit(job: Job, bytes_each: int) -> int:
    return (job.arena_size - RESERVE) // bytes_each


@helper
def size_within(job: Job, wanted: int, bytes_each: int) -> int:
    """A power of two for a workspace: the one wanted, or the largest that the memory allows."""
    return min(wanted, 1 << bit_length(most_that_fit(job, bytes_each)) - 1)


@helper
def next_size(job: Job, size: int, growth: int, bytes_each: int) -> int:
    """The size to try after this one, or 0 if the memory allows no larger."""
    larger = size_within(job, size * growth, bytes_each)
    return larger if larger > size else 0
