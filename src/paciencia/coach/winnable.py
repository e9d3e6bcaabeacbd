"""Deals that are proved winnable before a player sees them."""

from dataclasses import dataclass
from typing import Final

from paciencia import solver
from paciencia.deals import deal
from paciencia.rules import Move, Variant
from paciencia.solver.verdicts import Budget, Verdict

PROOF_BUDGET: Final = Budget(seconds=2)
SHORTEN_SECONDS: Final = 0.2
"""Hint follows this very line from the first move, so it should not wander."""


@dataclass(frozen=True, slots=True)
class WinnableDeal:
    number: int
    line: tuple[Move, ...]


def prove_deal(
    variant: Variant,
    number: int,
    budget: Budget = PROOF_BUDGET,
    shorten_for: float = SHORTEN_SECONDS,
) -> WinnableDeal | None:
    """This deal with a line that wins it, or None if none was found: then shuffle again."""
    solution = solver.solve(deal(variant, number), budget, shorten_for=shorten_for)
    return WinnableDeal(number, solution.moves) if solution.verdict is Verdict.WINNABLE else None
