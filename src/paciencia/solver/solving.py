"""One position in, one checked verdict out."""

from collections.abc import Callable
from functools import reduce
from typing import Final

from paciencia.errors import IllegalMoveError, PacienciaError
from paciencia.rules import Position, Variant
from paciencia.rules.flaws import find_flaw
from paciencia.rules.unknown import require_known
from paciencia.solver.codes import EXHAUSTED
from paciencia.solver.encoding import Line
from paciencia.solver.family import FAMILIES, find_family
from paciencia.solver.host import ask
from paciencia.solver.loading import load
from paciencia.solver.reasons import how_unlikely, why_lost
from paciencia.solver.verdicts import Budget, Solution, Verdict

_DEFAULT_BUDGET: Final = Budget()


def solve(
    position: Position, budget: Budget = _DEFAULT_BUDGET, *, shorten_for: float = 0
) -> Solution:
    """Find a win from this position, or prove that there is none, or say `UNKNOWN`.

    Once a line is found, up to `shorten_for` more seconds of the budget go on a shorter one.
    In Spider the solver sees the face-down cards and the stock. Raises `PacienciaError` if the
    position cannot belong to its game, or has unknown cards.
    """
    if position.is_won:
        return Solution(Verdict.WINNABLE)
    _check(position)
    if position.variant.rules.hides_cards:
        require_known(position)
    family = find_family(position.variant.rules.family)
    if not family or not (entry := family.entry("solve")):
        return Solution(Verdict.UNKNOWN)
    answer = ask(family, entry, position, budget, shorten_for=shorten_for)
    if answer.line:
        _replay(position, answer.line)
        verdict, reason = Verdict.WINNABLE, None
    elif answer.outcome == EXHAUSTED:
        verdict, reason = Verdict.UNWINNABLE, why_lost(position, answer.obstacle)
    else:
        verdict, reason = Verdict.UNKNOWN, how_unlikely(position, answer.positions)
    return Solution(verdict, answer.line, answer.seconds, answer.positions, reason)


def plan_fairly(position: Position) -> Line:
    """Moves chosen from the cards in view, as far as the next card that they reveal.

    Where the stock comes round again, those of its cards that are not unknown count as seen.
    """
    _check(position)
    family = find_family(position.variant.rules.family)
    if not position.variant.rules.hides_cards:
        raise PacienciaError(f"{position.variant.name} hides no cards.")
    if not family or not (entry := family.entry("plan_fairly")):
        return ()
    line = ask(family, entry, position, _DEFAULT_BUDGET).line
    reduce(Position.play, line, position)
    return line


def prepare(
    variant: Variant | None = None, on_progress: Callable[[int, int], None] | None = None
) -> None:
    """Load the kernels for one variant or for all, as `solve` would by itself.

    If they must be compiled first, `on_progress` hears how many steps are done, and of how many.
    """
    names = [variant.rules.family] if variant else FAMILIES
    load([family for name in names if (family := find_family(name))], on_progress)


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
