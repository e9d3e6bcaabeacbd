"""Keeping a search inside its budget.

Kernels run in slices of a fixed number of positions, and the clock is read between slices. So
time decides only when a search stops, never what it does, and Ctrl-C is heard at once.
"""

import math
from collections.abc import Callable
from time import thread_time
from typing import Final, TypeVar

from paciencia.solver.codes import PAUSED
from paciencia.solver.verdicts import Budget

SLICE: Final = 1000
"""Positions between two looks at the clock: well under a millisecond."""

_RESERVE: Final = 10 << 20
"""Bytes set aside for the small workspaces that are kept from one search to the next."""

Workspace = TypeVar("Workspace")


class BudgetSpentError(Exception):
    """Unwinds a search when its time or positions have run out."""


class Meter:
    def __init__(self, budget: Budget) -> None:
        self._started = thread_time()
        self._deadline = self._started + (budget.seconds or math.inf)
        self._limit = budget.positions or math.inf
        self.memory = (budget.megabytes << 20) - _RESERVE
        """Bytes that workspaces may take at any one time."""
        self.positions = 0

    @property
    def seconds(self) -> float:
        return thread_time() - self._started

    def stop_within(self, seconds: float) -> None:
        self._deadline = min(self._deadline, thread_time() + seconds)

    def run(
        self,
        advance: Callable[[Workspace, int], tuple[int, int]],
        workspace: Workspace,
        share: float = math.inf,
    ) -> int:
        """Let a kernel search until it has an outcome, or has had its share of positions."""
        until = self.positions + share
        outcome = PAUSED
        while outcome == PAUSED and self.positions < until:
            if self.positions >= self._limit or (self.positions and thread_time() > self._deadline):
                raise BudgetSpentError
            outcome, spent = advance(workspace, int(min(SLICE, self._limit - self.positions)))
            self.positions += spent
        return outcome
