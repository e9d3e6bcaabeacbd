"""What the solver needs from each family of rules."""

import json
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar

from paciencia.rules import Position
from paciencia.solver.codes import Line
from paciencia.solver.meter import Meter

T = TypeVar("T")

Weights = Mapping[str, float]
Tuning = Mapping[str, Weights]
"""A variant's weights for each of its aims: to find a `first` line, and a `short` one."""

WEIGHTS_FILE: Final = Path(__file__).with_name("weights.json")


class Plan(ABC):
    """Which kernels to run on one position, in what order and for how long.

    Both methods run until they are done, or the meter raises `BudgetSpentError`.
    """

    @abstractmethod
    def __init__(self, position: Position, meter: Meter) -> None: ...

    @abstractmethod
    def first_line(self) -> Line | None:
        """A winning line, or None once it is proved that there is none."""

    @abstractmethod
    def shorter_lines(self, line: Line) -> Iterator[Line]:
        """Winning lines, each shorter than the one before."""

    @classmethod
    @abstractmethod
    def warm_ups(cls) -> list[Callable[[], object]]:
        """Calls that between them run every kernel of the family once."""


@cache
def tuning(variant_id: str) -> Tuning:
    weights: Tuning = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[variant_id]
    return weights


class _Kept(threading.local):
    def __init__(self) -> None:
        self.workspaces: dict[Hashable, Any] = {}


_kept: Final = _Kept()


def kept(make: Callable[[int], T], size: int) -> T:
    """This thread's own small workspace. Making one anew takes longer than an easy search."""
    workspace: T | None = _kept.workspaces.get((make, size))
    if workspace is None:
        workspace = _kept.workspaces[make, size] = make(size)
    return workspace
