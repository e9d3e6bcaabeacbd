"""Whether a position can still be won, and which of its moves would throw that away."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from paciencia import solver
from paciencia.coach.shared_budget import SharedBudget
from paciencia.messages import Message
from paciencia.rules import Move, Position
from paciencia.solver.verdicts import Budget, Verdict

OUTLOOK_BUDGET: Final = Budget(seconds=1)
"""Small, because it may be spent after every move of a game."""

_SEARCH_SIZES: Final = (3_000, 30_000, 300_000)
"""Positions for each move, round by round, so that one hard move does not starve the rest."""


@dataclass(frozen=True, slots=True)
class Outlook:
    verdict: Verdict
    moves: Mapping[Move, Verdict]
    """The verdict after each legal move that was settled. Empty if the position is lost."""
    reason: Message | None = None
    """As in a `Solution`."""


def look_ahead(
    position: Position, budget: Budget = OUTLOOK_BUDGET, *, at_moves: bool = False
) -> Outlook:
    """The verdict and, with `at_moves`, as many of the moves' verdicts as the budget allows."""
    solver.prepare(position.variant)
    shared = SharedBudget(budget)
    solution = solver.solve(position, budget)
    if not at_moves or solution.verdict is not Verdict.WINNABLE:
        return Outlook(solution.verdict, {}, solution.reason)
    settled = dict.fromkeys(solution.moves[:1], Verdict.WINNABLE)
    for size in _SEARCH_SIZES:
        for move in position.legal_moves():
            if move not in settled:
                verdict = shared.solve(position.play(move), size).verdict
                if verdict is not Verdict.UNKNOWN:
                    settled[move] = verdict
    return Outlook(solution.verdict, settled)
