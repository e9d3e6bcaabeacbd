"""What is asked of each board, and the line of JSON that answers it."""

import json
import math
from dataclasses import dataclass
from functools import cache
from typing import Final, Protocol

from paciencia import solver
from paciencia.deals import deal
from paciencia.rules import Move, Position, Variant
from paciencia.survey.summary import solver_summary
from paciencia.survey.tally import Outcome, Tally

FORMAT: Final = 1
"""Of a survey's lines. Fields may be added within a format, but never changed or taken away."""

_write_move = cache(Move.__str__)


@dataclass(frozen=True, slots=True)
class Batch:
    """The answers for some deals in a row. Workers write the text, to spare their one reader."""

    text: bytes
    outcomes: list[Outcome]
    failure: str | None = None
    """How a policy failed on the deal after these."""


class AnyQuestion(Protocol):
    """The solver's `Question`, or the library's of a policy."""

    @property
    def variant(self) -> Variant: ...
    @property
    def needs_solver(self) -> bool: ...
    def heading(self, number: int) -> dict[str, object]: ...
    def ask_deals(self, numbers: range) -> Batch: ...
    def new_tally(self) -> Tally: ...
    def summary(self, first: int, tally: Tally) -> str: ...


@dataclass(frozen=True, slots=True)
class Question:
    variant: Variant
    seconds: float
    shortest: bool = False
    needs_solver = True

    def ask(self, position: Position) -> solver.Solution:
        shorten_for = math.inf if self.shortest else 0
        return solver.solve(position, solver.Budget(self.seconds), shorten_for=shorten_for)

    def heading(self, number: int) -> dict[str, object]:
        """How the line for a deal begins. Each line names its job, so a file needs no header."""
        return {
            "format": FORMAT,
            "variant": self.variant.id,
            "budget": float(self.seconds),
            "shortest": self.shortest,
            "deal": str(number),
        }

    def ask_deals(self, numbers: range) -> Batch:
        lines, outcomes = [], []
        for number in numbers:
            solution = self.ask(deal(self.variant, number))
            lines.append(json.dumps(self.heading(number) | answer(solution)) + "\n")
            outcomes.append(Outcome(number, solution.verdict, round(solution.seconds, 6)))
        return Batch("".join(lines).encode(), outcomes)

    def new_tally(self) -> Tally:
        return Tally()

    def summary(self, first: int, tally: Tally) -> str:
        return solver_summary(self.variant, self.seconds, first, tally)


def answer(solution: solver.Solution) -> dict[str, object]:
    """The fields that `solve --json` and a survey's lines share."""
    return {
        "verdict": solution.verdict.value,
        "seconds": round(solution.seconds, 6),
        "positions": solution.positions,
        "moves": list(map(_write_move, solution.moves)),
    }
