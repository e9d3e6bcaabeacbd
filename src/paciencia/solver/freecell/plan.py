"""Which FreeCell searches run, in what order.

Nearly every position falls to a *hasty* search, which sends each card home as soon as it can: first
a dive that always takes the best move waiting, and then sweeps, which no early mistake can trap.
For the rest, the proof and the complete search for a win take turns, ever larger.
"""

from typing import Final

from paciencia.rules import Variant
from paciencia.solver.codes import EXHAUSTED, FULL, WON
from paciencia.solver.family import Family, Fitted
from paciencia.solver.freecell import proof, search
from paciencia.solver.freecell.line import write_line
from paciencia.solver.freecell.scoring import Weights
from paciencia.solver.job import Job, settings_of
from paciencia.solver.kernels import Array, Record, field, helper, routine
from paciencia.solver.meter import next_size, run, size_within, start_shortening
from paciencia.solver.open_deck.weights import VARIATIONS, scale_into, vary_into
from paciencia.solver.open_deck.wins import depth_of_line, find_wins
from paciencia.solver.queues import NONE

# Sizes of searches, in positions.
_DIVE: Final = 1 << 9
_SMALL: Final = 1 << 12
_MEDIUM: Final = 1 << 14
_LARGE: Final = 1 << 16
_HUGE: Final = 1 << 19
_QUICK_PROOF: Final = 1 << 17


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
        scale_into(getattr(settings, aim), fitted[aim])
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
    dive = search.begin(job, _DIVE, settings_of(job, Settings).quick, True, NONE)
    dive.progress.deepest = 0
    if _find(job, dive) == WON:
        return WON
    outcome = best_first(job, _SMALL, hasty=True)
    if outcome == FULL:
        outcome = best_first(job, _MEDIUM, hasty=True)
    if outcome == WON:
        return WON
    outcome = prove(job, _QUICK_PROOF)
    if outcome == EXHAUSTED:
        return EXHAUSTED
    nodes = size_within(job, _LARGE, search.BYTES_PER_NODE)
    while nodes:
        found = best_first(job, nodes, hasty=False)
        if found != FULL:
            return found
        if outcome == FULL:
            outcome = prove(job, size_within(job, 16 * nodes, proof.BYTES_PER_SLOT))
        if outcome == EXHAUSTED:
            return EXHAUSTED
        nodes = next_size(job, nodes, 8, search.BYTES_PER_NODE)
    return FULL


@routine
def prove(job: Job, slots: int) -> int:
    """Whether the game can be won, with no line."""
    return run(job, proof.advance, proof.begin(job, slots))


@routine
def best_first(job: Job, nodes: int, hasty: bool) -> int:
    """One search for any line. If it is hasty, `EXHAUSTED` proves nothing."""
    return _find(job, search.begin(job, nodes, settings_of(job, Settings).sure, hasty, NONE))


@helper
def _shorten(job: Job) -> None:
    """Go on until no shorter line is left, or nothing more can be tried."""
    settings, nodes = settings_of(job, Settings), size_within(job, _HUGE, search.BYTES_PER_NODE)
    _find(job, search.begin(job, nodes, settings.short, True, depth_of_line(job)))
    # Once the memory is full, only other weights can lead a search anywhere new.
    for index in range(VARIATIONS):
        weights = settings.variations[index]
        if _find(job, search.begin(job, nodes, weights, False, depth_of_line(job))) != FULL:
            break


@routine
def _find(job: Job, workspace: search.Search) -> int:
    return find_wins(job, workspace, search.advance, write_line)


FAMILY: Final = Family("freecell", _settings, (best_first, prove, solve))
