"""One budget, shared out among many searches."""

import math
from time import thread_time
from typing import Final

from paciencia import solver
from paciencia.rules import Position
from paciencia.solver.verdicts import Budget, Solution, Verdict

_POSITIONS_PER_SECOND: Final = 1_000_000
"""What even a slow machine manages."""


class SharedBudget:
    """Each search is given a number of positions, so the clock only ever cuts the work short."""

    def __init__(self, budget: Budget, share: float = 1) -> None:
        seconds = share * (budget.seconds or math.inf)
        self._megabytes = budget.megabytes
        self._deadline = thread_time() + seconds
        self._positions = share * (budget.positions or math.inf)
        self.expected_positions = int(min(self._positions, seconds * _POSITIONS_PER_SECOND))
        """How many positions one can plan on searching."""

    @property
    def is_spent(self) -> bool:
        return self._positions < 1 or thread_time() >= self._deadline

    def solve(self, position: Position, most: int, *, shorten: bool = False) -> Solution:
        """Search up to `most` positions; with `shorten`, spend them all on a short line."""
        seconds, positions = self._deadline - thread_time(), int(min(most, self._positions))
        if seconds <= 0 or positions < 1:
            return Solution(Verdict.UNKNOWN)
        budget = Budget(seconds if seconds < math.inf else None, self._megabytes, positions)
        solution = solver.solve(position, budget, shorten_for=math.inf if shorten else 0)
        self._positions -= max(solution.positions, 1)
        return solution
