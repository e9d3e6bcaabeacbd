"""Runs kernels in this process: lends them memory, tells them the time, and reads their answer."""

import ctypes
import math
import sys
from collections.abc import Callable, Iterator
from functools import cache
from time import perf_counter, thread_time
from typing import Any, Final, NamedTuple, cast

import numpy as np

from paciencia.rules import Position, Variant
from paciencia.solver.codes import PAUSED
from paciencia.solver.encoding import Line, encoding_for
from paciencia.solver.family import Family, Fitted
from paciencia.solver.job import Job
from paciencia.solver.loading import function_for
from paciencia.solver.meter import RESERVE
from paciencia.solver.verdicts import Budget

_TICK: Final = 1 / 64 if sys.platform == "win32" else 0
"""How far the thread's clock can be behind."""
_CLOCK: Final = ctypes.CFUNCTYPE(ctypes.c_double)
_PAGE: Final = 4096


class Answer(NamedTuple):
    outcome: int
    """`PAUSED` if the budget ran out."""
    line: Line
    seconds: float
    positions: int
    obstacle: int = 0


def ask(
    family: Family,
    entry: Callable[..., int],
    position: Position,
    budget: Budget,
    *numbers: int,
    shorten_for: float = 0,
    settings: object = None,
) -> Answer:
    """Run one of a family's entries on a position, which must be a valid one."""
    settings = settings or usual_settings(family, position.variant)
    return _call(function_for(family, entry), settings, position, budget, shorten_for, numbers)


def make_settings(family: Family, variant: Variant, fitted: Fitted) -> Any:
    settings = family.settings(variant, fitted)
    if set_up := family.entry("set_up"):
        _call(function_for(family, set_up), settings, None, Budget(), 0, ())
    return settings


@cache
def usual_settings(family: Family, variant: Variant) -> Any:
    return make_settings(family, variant, family.fitted(variant))


class _Host:
    """Serves one job at a time. It is kept, as fresh memory costs more than an easy search."""

    def __init__(self) -> None:
        self._job: Any = cast(Any, Job).new()
        self._address = ctypes.addressof(self._job)
        self._pointers = [
            self._address + getattr(type(self._job), it).offset for it in ("outcome", "exception")
        ]
        self._cards = memoryview(self._job.cards).cast("B")
        self._moves = memoryview(self._job.moves).cast("B").cast("h")
        self._arena = np.zeros(0, np.uint8)
        self._cpu_start = self._wall_start = 0.0
        self._interruption: BaseException | None = None
        readings = self._readings()
        next(readings)
        self._clock = _CLOCK(readings.__next__)
        self._job.host = ctypes.cast(self._clock, ctypes.c_void_p).value

    def _seconds(self) -> float:
        """CPU time. Where that moves in coarse ticks, the wall clock fills in between them."""
        return min(thread_time() - self._cpu_start + _TICK, perf_counter() - self._wall_start)

    def _readings(self) -> Iterator[float]:
        # Ctrl-C is raised wherever Python next runs, which during a search is here, and ctypes
        # would print it and go on. Unlike a function, a generator is inside its `try` from the
        # first instruction of each call.
        try:
            while True:
                yield self._seconds()
        except GeneratorExit:
            raise
        except BaseException as interruption:
            self._interruption = interruption
        yield math.inf

    def _lend(self, size: int) -> None:
        """The system backs only the pages that are touched, but may refuse to promise them all."""
        job = self._job
        while len(self._arena) < size + _PAGE:
            try:
                self._arena = np.zeros(size + _PAGE, np.uint8)
            except (MemoryError, ValueError):
                if size < 2 * RESERVE + (4 << 20):
                    raise
                size //= 2
            else:
                job.arena, job.touched = self._arena.ctypes.data + _PAGE - 1 & -_PAGE, 0
        job.arena_size = size

    def run(
        self,
        function: Any,
        settings: Any,
        position: Position | None,
        budget: Budget,
        shorten_for: float,
        numbers: tuple[int, ...],
    ) -> Answer:
        job = self._job
        encoding = position and encoding_for(position.variant)
        self._cpu_start, self._wall_start = thread_time(), perf_counter()
        self._lend(budget.megabytes << 20)
        if position and encoding:
            cards = encoding.cards(position)
            self._cards[: len(cards)] = cards
        job.settings, job.shorten_for = ctypes.addressof(settings), shorten_for
        job.deadline, job.most_positions = budget.seconds or math.inf, budget.positions or math.inf
        job.outcome, job.stopped = PAUSED, False
        job.used = job.obstacle = job.positions = job.length = 0
        has_raised = function(*self._pointers, self._address, *numbers)
        line = encoding.line(self._moves[: job.length].tolist()) if encoding else ()
        seconds = self._seconds()
        if job.touched > RESERVE:
            self._arena = np.zeros(0, np.uint8)
        if self._interruption:
            raise self._interruption
        if has_raised and not job.stopped:
            raise RuntimeError("A kernel of the solver has failed.")
        return Answer(job.outcome, line, seconds, job.positions, job.obstacle)


_idle: Final[list[_Host]] = []


def _call(*arguments: Any) -> Answer:
    try:
        host = _idle.pop()
    except IndexError:
        host = _Host()
    answer = host.run(*arguments)
    _idle.append(host)  # Not after an exception, which may have ended its clock.
    return answer
