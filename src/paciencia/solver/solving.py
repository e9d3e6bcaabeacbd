"""One position in, one checked verdict out."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import reduce
from typing import Final

from paciencia.errors import IllegalMoveError, PacienciaError
from paciencia.rules import Position, Variant
from paciencia.rules.flaws import find_flaw
from paciencia.solver.cache import KERNEL_SETS, is_compiled, mark_compiled
from paciencia.solver.codes import Line
from paciencia.solver.dozen.plan import DozenPlan
from paciencia.solver.fair import plan as fair
from paciencia.solver.family import Plan, tuning
from paciencia.solver.meter import BudgetSpentError, Meter
from paciencia.solver.spider.plan import SpiderPlan
from paciencia.solver.verdicts import Budget, Solution, Verdict

_PLANS: Final[Mapping[str, type[Plan]]] = {"dozen": DozenPlan, "spider": SpiderPlan}
_WARM_UPS: Final = {family: plan.warm_ups for family, plan in _PLANS.items()} | {
    "fair": fair.warm_ups
}
_DEFAULT_BUDGET: Final = Budget()
_ready: Final[set[str]] = set()


def solve(
    position: Position, budget: Budget = _DEFAULT_BUDGET, *, shorten_for: float = 0
) -> Solution:
    """Find a win from this position, or prove that there is none, or say `UNKNOWN`.

    Once a line is found, up to `shorten_for` more seconds of the budget go on a shorter one.
    In Spider the solver sees the face-down cards and the stock. Raises `PacienciaError` if the
    position cannot belong to its game.
    """
    if position.is_won:
        return Solution(Verdict.WINNABLE)
    _check(position)
    family = position.variant.rules.family
    if family not in _ready:
        prepare(position.variant)
    verdict, line, weights = Verdict.UNKNOWN, None, tuning(position.variant.id)
    meter = Meter(budget)
    with suppress(BudgetSpentError):
        plan = _PLANS[family](position, meter, weights)
        line = plan.first_line()
        verdict = Verdict.UNWINNABLE if line is None else Verdict.WINNABLE
        if line and shorten_for > 0:
            meter.stop_within(shorten_for)
            for shorter in plan.shorter_lines(line):
                line = shorter
    seconds = meter.seconds
    if line is not None:
        _replay(position, line)
    return Solution(verdict, line or (), seconds, meter.positions)


def plan_fairly(position: Position) -> Line:
    """Spider moves chosen from the cards in view, as far as the next card that they reveal."""
    _check(position)
    if position.variant.rules.family != "spider":
        raise PacienciaError(f"{position.variant.name} hides no cards.")
    line = fair.next_line(position)
    reduce(Position.play, line, position)
    return line


def prepare(
    variant: Variant | None = None, on_progress: Callable[[int, int], None] | None = None
) -> None:
    """Load the kernels for one variant or for all, as `solve` would by itself.

    If they must be compiled first, `on_progress` hears how many are done, and of how many.
    """
    wanted = [variant.rules.family] if variant else KERNEL_SETS
    families = [family for family in wanted if family not in _ready]
    is_cached = is_compiled(families)
    warm_ups = [warm_up for family in families for warm_up in _WARM_UPS[family]()]
    for done in range(len(warm_ups) + 1):
        if on_progress and not is_cached:
            on_progress(done, len(warm_ups))
        if done < len(warm_ups):
            warm_ups[done]()
    mark_compiled(families)
    _ready.update(families)


def _check(position: Position) -> None:
    """Kernels check no bounds, so nothing but a real position may reach them."""
    if flaw := find_flaw(position):
        raise PacienciaError(flaw)


def _replay(position: Position, line: Line) -> None:
    """Kernels are not trusted: only the rules can call a position winnable."""
    try:
        is_won = reduce(Position.play, line, position).is_won
    except IllegalMoveError as error:
        raise RuntimeError(f"The solver made an illegal move: {error}") from error
    if not is_won:
        raise RuntimeError("The solver's line does not win.")
