"""Which FreeCell searches run, in what order.

Nearly every position falls to a small hasty search, which sends each card home as soon as it can.
The rest go to ever larger complete ones.
"""

from typing import Final

import numpy as np

from paciencia.rules import Variant
from paciencia.solver.codes import FULL, HOME, WON, unpack_move
from paciencia.solver.family import Family, Fitted
from paciencia.solver.freecell import search
from paciencia.solver.freecell.line import write_line
from paciencia.solver.freecell.scoring import TOTAL_WEIGHT, Weights
from paciencia.solver.job import Job, allocate_unset, free_all, settings_of
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.meter import next_size, run, size_within, start_shortening
from paciencia.solver.open_deck.weights import VARIATIONS, scale_into, vary_into
from paciencia.solver.queues import NONE
from paciencia.solver.trail import moves_to, trace

# Sizes of searches, in positions.
_DIVE: Final = 1 << 9
_SMALL: Final = 1 << 12
_LARGE: Final = 1 << 17


class Settings(Record):
    quick: Weights = field(Weights)
    """Fitted to win most deals at once."""
    sure: Weights = field(Weights)
    """Fitted to win those that are left."""
    short: Weights = field(Weights)
    """Fitted to find a line of few moves."""
    variations: Array[Weights] = field(Weights, VARIATIONS)
    """Of `short`, at random."""


def _settings(variant: Variant, fitted: Fitted) -> Settings:
    settings = Settings.new()
    for aim in ("quick", "sure", "short"):
        scale_into(getattr(settings, aim), fitted[aim], TOTAL_WEIGHT)
    vary_into(settings.variations, fitted["short"], TOTAL_WEIGHT)
    return settings


@routine
def solve(job: Job) -> int:
    outcome = _first_line(job)
    if outcome == WON and start_shortening(job):
        _shorten(job)
    return outcome


@helper
def _first_line(job: Job) -> int:
    settings = settings_of(job, Settings)
    if _find(job, _DIVE, settings.quick, True) == WON:
        return WON
    if _find(job, _SMALL, settings.sure, True) == WON:
        return WON
    outcome, nodes = FULL, size_within(job, _LARGE, search.BYTES_PER_NODE)
    while outcome == FULL and nodes:
        outcome = prove(job, nodes)
        nodes = next_size(job, nodes, 8, search.BYTES_PER_NODE)
    return outcome


@routine
def prove(job: Job, nodes: int) -> int:
    """One complete search."""
    return _find(job, nodes, settings_of(job, Settings).sure, False)


@routine
def _find(job: Job, nodes: int, weights: Weights, hasty: bool) -> int:
    """One search for any line. If it is hasty, `EXHAUSTED` proves nothing."""
    free_all(job)
    workspace = search.begin(job, nodes, weights, hasty, NONE)
    outcome = run(job, search.advance, workspace)
    if outcome == WON:
        _keep_win(job, workspace)
    return outcome


@helper
def _shorten(job: Job) -> None:
    """Go on until no shorter line is left, or nothing more can be tried."""
    settings = settings_of(job, Settings)
    largest = size_within(job, 1 << 19, search.BYTES_PER_NODE)
    _find_shorter(job, largest, settings.short, True)
    for index in range(VARIATIONS):
        if _find_shorter(job, largest, settings.variations[index], False) != FULL:
            break


@routine
def _find_shorter(job: Job, nodes: int, weights: Weights, hasty: bool) -> int:
    """One search, which keeps each line that is shorter than the last."""
    free_all(job)
    workspace = search.begin(job, nodes, weights, hasty, _depth(job))
    while True:
        outcome = run(job, search.advance, workspace)
        if outcome != WON:
            return outcome
        _keep_win(job, workspace)
        workspace.progress.limit = _depth(job)


@routine
def _keep_win(job: Job, workspace: search.Search) -> None:
    used, winner = job.used, workspace.progress.nodes - 1
    steps = allocate_unset(job, np.int16, moves_to(workspace.nodes, winner))
    write_line(job, workspace.layout, steps, trace(workspace.nodes, winner, steps))
    job.used = used


@helper
def _depth(job: Job) -> int:
    """The moves of the job's line that do not go home."""
    depth = 0
    for index in range(job.length):
        depth += unpack_move(job.moves[index])[1] != HOME
    return depth


FAMILY: Final = Family("freecell", _settings, (prove, solve))
