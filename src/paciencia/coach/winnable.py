"""Deals that are proved winnable before a player sees them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Final

from paciencia import solver
from paciencia.coach.grades import Grade, grade_of
from paciencia.deals import deal
from paciencia.rules import Move, Variant
from paciencia.solver.verdicts import Budget, Verdict

PROOF_BUDGET: Final = Budget(seconds=2)
SHORTEN_SECONDS: Final = 0.15
"""Hint follows this very line from the first move, so it should not wander."""


@dataclass(frozen=True, slots=True)
class WinnableDeal:
    number: int
    line: tuple[Move, ...]
    grade: Grade | None = None


def prove_deal(
    variant: Variant,
    number: int,
    budget: Budget = PROOF_BUDGET,
    shorten_for: float = SHORTEN_SECONDS,
) -> WinnableDeal | None:
    """This deal with a line that wins it, or None if none was found: then shuffle again."""
    solution = solver.solve(deal(variant, number), budget, shorten_for=shorten_for)
    return WinnableDeal(number, solution.moves) if solution.verdict is Verdict.WINNABLE else None


def prove_graded_deal(
    variant: Variant, number: int, wanted: Collection[Grade]
) -> WinnableDeal | None:
    """The same with its grade, or None if that is not wanted. Grading is the cheaper, so first."""
    grade = grade_of(deal(variant, number))
    proved = prove_deal(variant, number) if grade in wanted else None
    return replace(proved, grade=grade) if proved else None
