"""One position in, one checked verdict out."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from typing import Final

from rich.console import Console
from rich.progress import track

from paciencia.rules import IllegalMoveError, Position, Variant
from paciencia.solver.codes import Line
from paciencia.solver.compiling import cache_directory
from paciencia.solver.dozen.plan import DozenPlan
from paciencia.solver.family import Plan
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
        prepare(position.variant, quiet=True)
    if position.is_won:
        return Solution(Verdict.WINNABLE)
    meter = Meter(budget)
    verdict, line = Verdict.UNKNOWN, None
    with suppress(BudgetSpentError):
        plan = _PLANS[family](position, meter)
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


def prepare(variant: Variant | None = None, *, quiet: bool = False) -> None:
    """Load the kernels for one variant or all, compiling any that are not in the cache.

    `solve` does this by itself. A compile shows its progress on standard error.
    """
    directory = cache_directory()
    for family in [variant.rules.family] if variant else _PLANS:
        if family in _ready:
            continue
        marker = directory and directory / f"{family}.compiled"
        silent = quiet or bool(marker and marker.exists())
        title = f"Compiling the {family} solver (only this once)"
        console = Console(stderr=True)
        if not silent and not console.is_terminal:
            print(f"{title}...", file=sys.stderr, flush=True)
        hidden = silent or not console.is_terminal
        for warm_up in track(_PLANS[family].warm_ups(), title, console=console, disable=hidden):
            warm_up()
        if marker:
            marker.touch()
        _ready.add(family)


def _replay(position: Position, line: Line) -> None:
    """Kernels are not trusted: only the rules can call a position winnable."""
    try:
        is_won = reduce(Position.play, line, position).is_won
    except IllegalMoveError as error:
        raise RuntimeError(f"The solver made an illegal move: {error}") from error
    if not is_won:
        raise RuntimeError("The solver's line does not win.")
