"""One position in, one checked verdict out."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import reduce
from typing import Final

from paciencia.rules import IllegalMoveError, Position, Variant
from paciencia.solver.codes import Line
from paciencia.solver.compiling import cache_directory
from paciencia.solver.dozen.plan import DozenPlan
from paciencia.solver.family import Plan, tuning
from paciencia.solver.meter import BudgetSpentError, Meter
from paciencia.solver.spider.plan import SpiderPlan
from paciencia.solver.verdicts import Budget, Solution, Verdict

_PLANS: Final[Mapping[str, type[Plan]]] = {"dozen": DozenPlan, "spider": SpiderPlan}
_DEFAULT_BUDGET: Final = Budget()
_ready: Final[set[str]] = set()


def solve(
    position: Position, budget: Budget = _DEFAULT_BUDGET, *, shorten_for: float = 0
) -> Solution:
    """Find a win from this position, or prove that there is none, or say `UNKNOWN`.

    Once a line is found, up to `shorten_for` more seconds of the budget go on a shorter one.
    In Spider the solver sees the face-down cards and the stock.
    """
    family = position.variant.rules.family
    if family not in _ready:
        prepare(position.variant)
    if position.is_won:
        return Solution(Verdict.WINNABLE)
    meter = Meter(budget)
    verdict, line = Verdict.UNKNOWN, None
    with suppress(BudgetSpentError):
        plan = _PLANS[family](position, meter, tuning(position.variant.id))
        line = plan.first_line()
        verdict = Verdict.UNWINNABLE if line is None else Verdict.WINNABLE
        if line and shorten_for > 0:
            meter.stop_within(shorten_for)
            for shorter in plan.shorter_lines(line):
                line = shorter
    solution = Solution(verdict, line or (), meter.seconds, meter.positions)
    if line is not None:
        _replay(position, line)
    return solution


def prepare(
    variant: Variant | None = None, on_progress: Callable[[int, int], None] | None = None
) -> None:
    """Load the kernels for one variant or for all, as `solve` would by itself.

    If they must be compiled first, `on_progress` hears how many are done, and of how many.
    """
    families = [
        family for family in ([variant.rules.family] if variant else _PLANS) if family not in _ready
    ]
    directory = cache_directory()
    markers = [directory / f"{family}.compiled" for family in families] if directory else []
    is_cached = bool(directory) and all(marker.exists() for marker in markers)
    warm_ups = [warm_up for family in families for warm_up in _PLANS[family].warm_ups()]
    for done, warm_up in enumerate([lambda: None, *warm_ups] if warm_ups else []):
        warm_up()
        if on_progress and not is_cached:
            on_progress(done, len(warm_ups))
    for marker in markers:
        marker.touch()
    _ready.update(families)


def _replay(position: Position, line: Line) -> None:
    """Kernels are not trusted: only the rules can call a position winnable."""
    try:
        is_won = reduce(Position.play, line, position).is_won
    except IllegalMoveError as error:
        raise RuntimeError(f"The solver made an illegal move: {error}") from error
    if not is_won:
        raise RuntimeError("The solver's line does not win.")
