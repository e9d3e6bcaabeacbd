"""Which searches of the Baker's Dozen family run, in what order.

Nearly every position falls to a small best-first search, whose lines are short. The rest go to the
proof through outlines. That settles Baker's Dozen either way; where columns can be refilled it can
only show a loss, so ever larger best-first searches follow.
"""

from typing import Final

import numpy as np

from paciencia.rules import Variant
from paciencia.solver.codes import EXHAUSTED, FULL, WON
from paciencia.solver.dozen import proof, search
from paciencia.solver.dozen.board import Layout, read_columns
from paciencia.solver.dozen.line import write_line
from paciencia.solver.dozen.scoring import Weights
from paciencia.solver.dozen.unfolding import unfold
from paciencia.solver.family import Family, Fitted
from paciencia.solver.job import Job, allocate_one, free_all, settings_of
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.meter import next_size, run, size_within, start_shortening
from paciencia.solver.open_deck.weights import VARIATIONS, scale_into, vary_into
from paciencia.solver.open_deck.wins import depth_of_line, find_wins
from paciencia.solver.queues import NONE

# Sizes of searches, in positions.
_DIVE: Final = 1 << 7
_SMALL: Final = 1 << 10
_MEDIUM: Final = 1 << 13
_QUICK_PROOF: Final = 1 << 17


class Settings(Record):
    refill: bool = field(np.bool_)
    sure: Weights = field(Weights)
    """Fitted to find any line at all."""
    short: Weights = field(Weights)
    """Fitted to find a line of few moves."""
    variations: Array[Weights] = field(Weights, VARIATIONS)
    """Of `short`, at random."""


def _settings(variant: Variant, fitted: Fitted) -> Settings:
    settings = Settings.new()
    settings.refill = variant.rules.refill_columns
    scale_into(settings.sure, fitted["sure"])
    scale_into(settings.short, fitted["short"])
    vary_into(settings.variations, fitted["short"])
    return settings


@routine
def solve(job: Job) -> int:
    outcome = _first_line(job)
    if outcome == WON and start_shortening(job):
        _shorten(job)
    return outcome


@helper
def _first_line(job: Job) -> int:
    refill = settings_of(job, Settings).refill
    if refill and best_first(job, _DIVE, hasty=True) == WON:
        return WON
    outcome = best_first(job, _SMALL, hasty=False)
    if outcome == FULL:
        outcome = best_first(job, _MEDIUM, hasty=False)
    nodes = size_within(job, 8 * _MEDIUM, search.BYTES_PER_NODE)
    while outcome == FULL and refill and nodes:
        outcome = prove(job, 2 * nodes)
        if outcome == FULL:
            outcome = best_first(job, nodes, hasty=False)
        nodes = next_size(job, nodes, 8, search.BYTES_PER_NODE)
    slots = size_within(job, _QUICK_PROOF, proof.BYTES_PER_SLOT)
    while outcome == FULL and slots:
        outcome = prove(job, slots)
        slots = next_size(job, slots, 8, proof.BYTES_PER_SLOT)
    return outcome


@helper
def _shorten(job: Job) -> None:
    """Go on until no shorter line is left, or nothing more can be tried."""
    settings = settings_of(job, Settings)
    nodes = size_within(job, _MEDIUM, search.BYTES_PER_NODE)
    outcome, largest = FULL, nodes
    while outcome == FULL and nodes:
        outcome = _find_shorter(job, nodes, settings.short)
        largest, nodes = nodes, next_size(job, nodes, 64, search.BYTES_PER_NODE)
    # Once the memory is full, only other weights can lead a search anywhere new.
    for index in range(VARIATIONS):
        if outcome == FULL:
            outcome = _find_shorter(job, largest, settings.variations[index])


@routine
def best_first(job: Job, nodes: int, hasty: bool) -> int:
    """One search for any line. If it is hasty, `EXHAUSTED` proves nothing."""
    return _search(job, nodes, settings_of(job, Settings).sure, hasty, NONE)


@helper
def _find_shorter(job: Job, nodes: int, weights: Weights) -> int:
    return _search(job, nodes, weights, False, depth_of_line(job))


@routine
def _search(job: Job, nodes: int, weights: Weights, hasty: bool, limit: int) -> int:
    free_all(job)
    workspace = search.begin(job, nodes, _layout(job, hasty), weights, limit)
    return find_wins(job, workspace, search.advance, write_line)


@helper
def _layout(job: Job, hasty: bool) -> Layout:
    layout: Layout = allocate_one(job, Layout)
    layout.refill, layout.hasty = settings_of(job, Settings).refill, hasty
    return layout


@routine
def prove(job: Job, slots: int) -> int:
    """Try the real game, and if it is too large, the easier ones from the easiest down."""
    free_all(job)
    workspace = proof.workspace(job, slots)
    outcome = _search_outlines(job, workspace, floor=1, forgetful=False)
    if outcome == WON and not settings_of(job, Settings).refill:
        steps, count = unfold(job, workspace)
        write_line(job, _layout(job, hasty=False), steps, count)
        return WON
    if outcome == FULL:
        free_all(job)
        workspace = proof.workspace(job, slots)
        for floor in range(proof.HIGH_CARDS - 1, 0, -1):
            outcome = _search_outlines(job, workspace, floor, forgetful=True)
            if outcome != WON:
                break
    return EXHAUSTED if outcome == EXHAUSTED else FULL


@routine
def try_outlines(job: Job, slots: int, floor: int, forgetful: bool) -> int:
    """The outcome of one game of outlines, real or easier, with no line."""
    return _search_outlines(job, proof.workspace(job, slots), floor, forgetful)


@routine
def _search_outlines(job: Job, workspace: proof.Proof, floor: int, forgetful: bool) -> int:
    proof.begin(workspace, read_columns(job), settings_of(job, Settings).refill, floor, forgetful)
    return run(job, proof.advance, workspace)


FAMILY: Final = Family("dozen", _settings, (best_first, prove, try_outlines, solve))
