"""One budget, shared out among many searches."""

import math
from time import thread_time

from paciencia import solver
from paciencia.rules import Position
from paciencia.solver.verdicts import Budget, Solution, Verdict


class Allowance:
    """Each search is given a number of positions, so the clock only ever cuts the work short."""

    def __init__(self, budget: Budget) -> None:
        self._megabytes = budget.megabytes
        self._deadline = thread_time() + (budget.seconds or math.inf)
        self._positions = budget.positions or math.inf

    @property
    def is_spent(self) -> bool:
        return self._positions < 1 or thread_time() >= self._deadline

    def solve(self, position: Position, effort: int, *, shorten: bool = False) -> Solution:
        """Search up to `effort` positions; with `shorten`, spend them all on a short line."""
        seconds = self._deadline - thread_time()
        if seconds <= 0 or self._positions < 1:
            return Solution(Verdict.WINNABLE if position.is_won else Verdict.UNKNOWN)
        budget = Budget(
            seconds if seconds < math.inf else None,
            self._megabytes,
            int(min(effort, self._positions)),
        )
        solution = solver.solve(position, budget, shorten_for=math.inf if shorten else 0)
        self._positions -= max(solution.positions, 1)
        return solution
