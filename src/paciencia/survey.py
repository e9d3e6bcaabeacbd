"""Solving many deals at once."""

import math
import multiprocessing
import signal
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from typing import Final, NotRequired, TypedDict

from paciencia import solver
from paciencia.deals import deal
from paciencia.notation import write_move
from paciencia.processes import exit_with_parent
from paciencia.rules import Position, Variant

_BATCH_SECONDS: Final = 0.2
"""Deals go to a worker in batches of about this much work, so that sending them costs little."""
_LARGEST_BATCH: Final = 200


class Result(TypedDict):
    """One line of `solve --json` or of a survey's file."""

    variant: str
    deal: NotRequired[str]
    verdict: str
    moves: list[str]
    seconds: float
    positions: int


@dataclass(frozen=True)
class Question:
    """What to ask of each board."""

    variant: Variant
    budget: solver.Budget
    shortest: bool = False

    def ask(self, position: Position) -> Result:
        solution = solver.solve(position, self.budget, shorten_for=math.inf if self.shortest else 0)
        return Result(
            variant=self.variant.id,
            verdict=solution.verdict.value,
            moves=[write_move(move) for move in solution.moves],
            seconds=round(solution.seconds, 6),
            positions=solution.positions,
        )

    def ask_deals(self, numbers: range) -> list[Result]:
        return [{"deal": str(n), **self.ask(deal(self.variant, n))} for n in numbers]


def survey(question: Question, numbers: range, jobs: int = 1) -> Generator[Result, None, None]:
    """The result for each deal, in order, from `jobs` processes."""
    if jobs == 1:
        for number in numbers:
            yield from question.ask_deals(range(number, number + 1))
        return
    # Compiled here, so that the workers find the kernels in the cache.
    solver.prepare(question.variant)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        running: deque[Future[list[Result]]] = deque()
        size = 1
        while numbers or running:
            while numbers and len(running) < 8 * jobs:
                running.append(pool.submit(question.ask_deals, numbers[:size]))
                numbers = numbers[size:]
            results = running.popleft().result()
            yield from results
            slowest = max(1e-6, *(result["seconds"] for result in results))
            size = max(1, min(2 * size, _LARGEST_BATCH, int(_BATCH_SECONDS / slowest)))
    except BaseException:
        # A worker may be minutes from the end of its deal.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it, however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    exit_with_parent()
