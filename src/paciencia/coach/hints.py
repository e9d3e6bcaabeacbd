"""What to tell a player who asks for a hint."""

from dataclasses import dataclass
from typing import Final

from paciencia import solver
from paciencia.coach.guesses import guess_move
from paciencia.messages import Message
from paciencia.rules import Move, Position
from paciencia.solver.verdicts import Budget, Verdict

HINT_BUDGET: Final = Budget(seconds=4)
SHORTEN_SECONDS: Final = 0.05
"""A first line wanders. This much shortening makes it worth following, and is barely felt."""


@dataclass(frozen=True, slots=True)
class Hint:
    verdict: Verdict
    line: tuple[Move, ...] = ()
    """The whole way to the win. Empty unless the verdict is `WINNABLE`."""
    guess: Move | None = None
    """Where there is no line: a move that looks useful, if any does. Nothing vouches for it."""
    reason: Message | None = None
    """As in a `Solution`."""


def find_hint(position: Position, budget: Budget = HINT_BUDGET) -> Hint:
    """A winning line from here, or else the verdict and a guess."""
    solution = solver.solve(position, budget, shorten_for=SHORTEN_SECONDS)
    if solution.verdict is Verdict.WINNABLE:
        return Hint(solution.verdict, line=solution.moves)
    return Hint(solution.verdict, guess=guess_move(position), reason=solution.reason)
