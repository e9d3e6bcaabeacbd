"""What the solver needs from each family of rules."""

import json
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeVar

from paciencia.rules import Position
from paciencia.solver.codes import Line
from paciencia.solver.meter import Meter

T = TypeVar("T")


class Aim(StrEnum):
    """What a set of weights was fitted for, by `benchmarks/fit.py`."""

    SURE = "sure"
    """Any line at all."""
    QUICK = "quick"
    """A good line from a very small search. Only Spider has weights for it."""
    SHORT = "short"
    """A line of few moves, given time."""
    FAIR = "fair"
    """Spider played without seeing hidden cards, and with no undo."""


@dataclass(frozen=True, eq=False)
class Tuning:
    """A variant's weights. Equal only to itself, so that tables made from it are cheap to cache."""

    weights: Mapping[str, Mapping[str, float]]
    """By `Aim`, and then by name."""


WEIGHTS_FILE: Final = Path(__file__).with_name("weights.json")


class Plan(ABC):
    """Which kernels to run on one position, in what order and for how long.

    Both methods run until they are done, or the meter raises `BudgetSpentError`.
    """

    @abstractmethod
    def __init__(self, position: Position, meter: Meter, tuning: Tuning) -> None: ...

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
    return Tuning(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[variant_id])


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
