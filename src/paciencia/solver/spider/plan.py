"""Which Spider searches run, in what order: ever wider beams, with attempts at a proof between."""

from typing import Final

from paciencia.solver.codes import FULL, WON
from paciencia.solver.family import Family
from paciencia.solver.job import LONGEST_LINE, Job, free_all, settings_of
from paciencia.solver.kernels import helper, routine
from paciencia.solver.meter import (
    most_that_fit,
    next_size,
    positions_left,
    run,
    size_within,
    start_shortening,
)
from paciencia.solver.spider import beam, proof
from paciencia.solver.spider.fair.plan import plan_fairly
from paciencia.solver.spider.line import write_line
from paciencia.solver.spider.settings import QUICK, SHORT, SURE, Settings, make_settings, set_up

_NARROWEST: Final = 12
_WIDE: Final = 200
"""A narrower beam than this seldom wins with the weights for short lines."""
_WIDENING: Final = 3
_NOISE: Final = 30
_SMALLEST_PROOF: Final = 1 << 13


@routine
def solve(job: Job) -> int:
    outcome = _first_line(job)
    if outcome == WON and start_shortening(job):
        _shorten(job)
    return outcome


@helper
def _first_line(job: Job) -> int:
    for width in (_NARROWEST, 4 * _NARROWEST):
        if run_beam(job, width, QUICK, salt=0, every_split=False) == WON:
            return WON
    widest = most_that_fit(job, beam.BYTES_PER_WIDTH)
    slots = size_within(job, _SMALLEST_PROOF, proof.BYTES_PER_SLOT)
    outcome, attempt = FULL, 0
    while outcome == FULL:
        attempt += 1
        # Once a beam can grow no wider, only chance and the other weights make it differ.
        again = width == widest
        aim = QUICK if again and attempt % 3 == 0 else SURE
        outcome = run_beam(job, width, aim, salt=attempt * again, every_split=attempt % 4 == 0)
        if outcome == FULL and slots:
            outcome = prove(job, slots)
            slots = next_size(job, slots, 4, proof.BYTES_PER_SLOT)
        width = min(_WIDENING * width, widest)
    return outcome


@helper
def _shorten(job: Job) -> None:
    widest = most_that_fit(job, beam.BYTES_PER_WIDTH)
    width, widest_so_far, attempt = _NARROWEST, 0, 0
    while True:
        attempt += 1
        before, aim = job.positions, SHORT if width >= _WIDE else QUICK
        run_beam(job, width, aim, salt=attempt * (width <= widest_so_far), every_split=False)
        spent, widest_so_far = job.positions - before, max(width, widest_so_far)
        if width > spent:
            return  # There was hardly anything to search.
        # A beam that is cut off gives nothing, so aim to finish with one that just fits.
        affordable = 0.7 * width * positions_left(job) / spent
        wanted = min(6.0 * width, affordable / 5) if affordable > 12 * width else affordable
        width = int(max(float(_NARROWEST), min(wanted, float(widest))))


@routine
def run_beam(job: Job, width: int, aim: int, salt: int, every_split: bool) -> int:
    """One beam, for a line shorter than any that the job has. A salt adds chance to its scores."""
    free_all(job)
    scorings = settings_of(job, Settings).aims[aim].scorings
    workspace = beam.workspace(job, width, scorings, _NOISE if salt else 0, every_split)
    beam.begin(workspace, job.cards, salt, job.length or LONGEST_LINE)
    if run(job, beam.advance, workspace) != WON:
        return FULL
    write_line(job, workspace.nodes, workspace.progress.winner)
    return WON


@routine
def prove(job: Job, slots: int) -> int:
    """One complete search."""
    free_all(job)
    workspace = proof.workspace(job, slots)
    proof.begin(workspace, job.cards)
    outcome = run(job, proof.advance, workspace)
    if outcome == WON:
        write_line(job, workspace.nodes, workspace.progress.nodes - 1)
    return outcome


FAMILY: Final = Family("spider", make_settings, (set_up, run_beam, prove, plan_fairly, solve))
