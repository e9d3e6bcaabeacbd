"""One question as kernels see it: the position, the budget, the memory, and room for the answer.

The *host* is the program that runs the kernels: `host.py`, or the browser's Worker. It fills in
a `Job`, lends one block of memory called the arena, and answers the two calls declared here.
"""

import math
from collections.abc import Callable
from typing import Any, Final

import numpy as np
from llvmlite import ir

from paciencia.solver.kernels import (
    Array,
    Record,
    array_at,
    field,
    helper,
    instruction,
    routine,
    size_of,
)

DOWN: Final = 64
"""Set in the face of a card that is face down. A face is `16 * suit + rank`."""
LONGEST_LINE: Final = 4000
_ALIGNMENT: Final = 64
_CLEARED_AT_ONCE: Final = 1 << 20


class Job(Record):
    cards: Array[int] = field(np.uint8, 128)
    """The faces of the stock, last dealt first, and then of each numbered pile, ended by 0s."""
    settings: int = field(np.int64)
    """The address of the family's own record for the variant."""
    host: int = field(np.int64)
    """Whatever the host wants to be given when it is asked the time."""

    deadline: float = field(np.float64)
    """In seconds since the job began. This and the next two may be infinite."""
    most_positions: float = field(np.float64)
    shorten_for: float = field(np.float64)

    arena: int = field(np.int64)
    """Its address. The next three are counts of its bytes."""
    arena_size: int = field(np.int64)
    used: int = field(np.int64)
    touched: int = field(np.int64)
    """The most that any job has used. The rest is still zero, and costs the system nothing."""

    outcome: int = field(np.int64)
    exception: int = field(np.int64)
    """Where Numba's code notes what was raised."""
    stopped: bool = field(np.bool_)
    """Whether that was the end of the budget, rather than a fault."""
    obstacle: int = field(np.int64)
    """Why the game is lost, in a code of the family's, or 0."""
    positions: int = field(np.int64)
    length: int = field(np.int64)
    moves: Array[int] = field(np.int16, LONGEST_LINE)
    """The best line so far, which outlasts a stop."""


def _host_call(name: str, result: ir.Type) -> Callable[[Any, Any], Any]:
    def emit(builder: Any, value: Any) -> Any:
        declared = builder.module.globals.get(name) or ir.Function(
            builder.module, ir.FunctionType(result, [value.type]), name
        )
        return builder.call(declared, [value])

    return emit


@instruction(_host_call("host_clock", ir.DoubleType()))
def _host_clock(host: int) -> float:
    """Seconds since the job began, or infinity if the host wants it stopped."""
    raise TypeError("Only a kernel has a host.")


@instruction(_host_call("host_reserve", ir.VoidType()))
def _host_reserve(end: int) -> None:
    """Have the host make the arena usable up to this address."""
    raise TypeError("Only a kernel has a host.")


@instruction(lambda builder: builder.fence("seq_cst", "singlethread"))
def _finish_with_old_contents() -> None:
    """LLVM takes different fields never to overlap, so none of their uses may cross this point."""


@routine
def stop(job: Job) -> None:
    """Return to the host from any depth, as the budget is spent."""
    job.stopped = True
    raise TimeoutError


@routine
def now(job: Job) -> float:
    """Seconds since the job began."""
    seconds = _host_clock(job.host)
    if seconds == math.inf:
        stop(job)
    return seconds


@helper
def stop_if_late(job: Job) -> None:
    """However short its time, a job gets one slice of searching."""
    if job.positions and now(job) > job.deadline:
        stop(job)


@helper
def _clear(job: Job, start: int, end: int) -> None:
    """In parts, since clearing a large table takes longer than a budget may overrun."""
    for part in range(start, end, _CLEARED_AT_ONCE):
        if part > start:
            stop_if_late(job)
        memory = array_at(np.uint8, job.arena + part, min(end - part, _CLEARED_AT_ONCE))
        for index in range(len(memory)):
            memory[index] = 0


@routine
def _take(job: Job, size: int, zeroed: bool) -> int:
    start, end = job.used, job.used + (size + _ALIGNMENT - 1 & -_ALIGNMENT)
    if end > job.arena_size:
        stop(job)
    _finish_with_old_contents()
    if zeroed:
        _clear(job, start, min(end, job.touched))
        _finish_with_old_contents()
    if end > job.touched:
        _host_reserve(job.arena + end)
        job.touched = end
    job.used = end
    return job.arena + start


@helper
def allocate(job: Job, kind: type, length: int) -> Array[Any]:
    """Zeroed numbers or records, which last until `free_all` or until `job.used` is set back."""
    return array_at(kind, _take(job, size_of(kind) * length, True), length)


@helper
def allocate_unset(job: Job, kind: type, length: int) -> Array[Any]:
    """The same with whatever was there before, for large arrays that are written before use."""
    return array_at(kind, _take(job, size_of(kind) * length, False), length)


@helper
def allocate_one(job: Job, kind: type) -> Any:
    return array_at(kind, _take(job, size_of(kind), True), 1)[0]


@helper
def free_all(job: Job) -> None:
    job.used = 0


@helper
def settings_of(job: Job, kind: type) -> Any:
    return array_at(kind, job.settings, 1)[0]


@routine
def keep_line(job: Job, moves: Array[int], length: int) -> None:
    """Make this line the answer."""
    if length > LONGEST_LINE:
        stop(job)
    for index in range(length):
        job.moves[index] = moves[index]
    job.length = length
