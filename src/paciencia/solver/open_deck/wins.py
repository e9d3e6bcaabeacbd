"""Running a search of `sweeps.py` to its win, or to ever shorter ones."""

from collections.abc import Callable

import numpy as np

from paciencia.solver.codes import HOME, WON, unpack_move
from paciencia.solver.job import Job, allocate_unset
from paciencia.solver.kernels import Array, helper
from paciencia.solver.meter import run
from paciencia.solver.open_deck.sweeps import B, L, Search, W
from paciencia.solver.queues import NONE
from paciencia.solver.trail import moves_to, trace


@helper
def depth_of_line(job: Job) -> int:
    """The moves of the job's line that do not go home."""
    depth = 0
    for index in range(job.length):
        depth += unpack_move(job.moves[index])[1] != HOME
    return depth


@helper
def find_wins(
    job: Job,
    search: Search[L, W, B],
    advance: Callable[[Search[L, W, B], int], tuple[int, int]],
    write_line: Callable[[Job, L, Array[int], int], None],
) -> int:
    """Keep the first line. A search with a limit goes on, and keeps each that is shorter."""
    while True:
        outcome = run(job, advance, search)
        if outcome != WON:
            return outcome
        used, winner = job.used, search.progress.nodes - 1
        steps = allocate_unset(job, np.int16, moves_to(search.nodes, winner))
        write_line(job, search.layout, steps, trace(search.nodes, winner, steps))
        job.used = used
        if search.progress.limit == NONE:
            return WON
        search.progress.limit = depth_of_line(job)
