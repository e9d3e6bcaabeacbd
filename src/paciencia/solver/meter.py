"""Keeping a search inside its budget.

Kernels run in slices of a fixed number of positions, and the clock is read between slices. So
no kernel depends on the time, and Ctrl-C is heard at once.
"""

import math
from collections.abc import Callable, Iterator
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

    @property
    def positions_left(self) -> float:
        """What the budget still allows, if the search keeps its pace."""
        now = thread_time()
        pace = (self.positions + 1) / max(now - self._started, 1e-6)
        return min(self._limit - self.positions, (self._deadline - now) * pace)

    def stop_within(self, seconds: float) -> None:
        self._deadline = min(self._deadline, thread_time() + seconds)

    def sizes(self, smallest: int, bytes_each: int, growth: int = 8) -> Iterator[int]:
        """Growing powers of two for a workspace, up to the largest that the memory allows."""
        largest = 1 << (self.memory // bytes_each).bit_length() - 1
        size = smallest
        while size < largest:
            yield size
            size *= growth
        yield largest

    def run(
        self,
        advance: Callable[[Workspace, int], tuple[int, int]],
        workspace: Workspace,
    ) -> int:
        """Let a kernel search until it has an outcome."""
        outcome = PAUSED
        while outcome == PAUSED:
            if self.positions >= self._limit or (self.positions and thread_time() > self._deadline):
                raise BudgetSpentError
            outcome, spent = advance(workspace, int(min(SLICE, self._limit - self.positions)))
            self.positions += spent
        return outcome
