"""Where a line of play was lost.

Whatever leads to a winnable position is winnable, and whatever follows a lost one is lost. So a
line is winnable up to some move and lost after it, and bisection finds that move.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from paciencia import solver
from paciencia.coach.allowance import Allowance
from paciencia.errors import IllegalMoveError
from paciencia.notation import write_move
from paciencia.rules import Move, Position
from paciencia.solver.verdicts import Budget, Verdict

TAKE_BACK_BUDGET: Final = Budget(seconds=6)

_FIRST_EFFORT: Final = 30_000
_GROWTH: Final = 6
_POLISH: Final = 100_000
"""Positions spent on making the better line one that is worth following."""


@dataclass(frozen=True, slots=True)
class TakeBack:
    """How far a line of play stayed winnable. A position goes by the number of moves played."""

    verdict: Verdict
    """On the position at the end of the line."""
    last_winnable: int | None
    """The last position proved winnable, if any was."""
    first_lost: int | None
    """The first position proved lost, if any was. Those between the two are unsettled."""
    line: tuple[Move, ...] = ()
    """Wins from `last_winnable`, and does not begin with the move that was played there."""
    losing_move: Move | None = None
    """The move played at `last_winnable`, if it is proved to be the one that lost."""

    @property
    def never_could(self) -> bool:
        """Whether the game was lost before its first move."""
        return self.first_lost == 0

    def verdict_after(self, played: int) -> Verdict:
        if self.last_winnable is not None and played <= self.last_winnable:
            return Verdict.WINNABLE
        if self.first_lost is not None and played >= self.first_lost:
            return Verdict.UNWINNABLE
        return Verdict.UNKNOWN


def take_back(
    start: Position, moves: Sequence[Move], budget: Budget = TAKE_BACK_BUDGET
) -> TakeBack:
    """The last winnable position of a line of play, and a way to win from it.

    The budget is for all the searches together. Raises `IllegalMoveError`, naming the move.
    """
    positions = positions_along(start, moves)
    solver.prepare(start.variant)
    return find_loss(positions, moves, Allowance(budget))


def positions_along(start: Position, moves: Sequence[Move]) -> list[Position]:
    positions = [start]
    for number, move in enumerate(moves, start=1):
        try:
            positions.append(positions[-1].play(move))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"Move {number}, {write_move(move)}: {error}") from None
    return positions


def find_loss(
    positions: Sequence[Position], moves: Sequence[Move], allowance: Allowance
) -> TakeBack:
    """Bisect with small searches, and again with larger ones over what those left unsettled."""
    won, lost, effort, spent = -1, len(positions), _FIRST_EFFORT, 0
    line: tuple[Move, ...] = ()
    unsettled: set[int] = set()
    while lost - won > 1 and not allowance.is_spent:
        at = _next_to_try(won, lost, unsettled, end=len(moves))
        if at is None:
            effort, unsettled = effort * _GROWTH, set()
            continue
        solution = allowance.solve(positions[at], effort)
        if solution.verdict is Verdict.WINNABLE:
            won, line = _follow(at, solution.moves, moves)
            spent = solution.positions
        elif solution.verdict is Verdict.UNWINNABLE:
            lost = at
        else:
            unsettled.add(at)
    if line:
        shorter = allowance.solve(positions[won], spent + _POLISH, shorten=True).moves
        if 0 < len(shorter) < len(line):
            won, line = _follow(won, shorter, moves)
    is_lost = lost < len(positions)
    undecided = Verdict.WINNABLE if won == len(moves) else Verdict.UNKNOWN
    return TakeBack(
        verdict=Verdict.UNWINNABLE if is_lost else undecided,
        last_winnable=won if won >= 0 else None,
        first_lost=lost if is_lost else None,
        line=line,
        losing_move=moves[won] if is_lost and 0 <= won == lost - 1 else None,
    )


def _next_to_try(won: int, lost: int, unsettled: set[int], end: int) -> int | None:
    """The end, which often settles all; then halve the gaps on either side of the unsettled."""
    if lost > end and end not in unsettled:
        return end
    between = [at for at in unsettled if won < at < lost]
    for low, high in (won, min(between, default=lost)), (max(between, default=won), lost):
        if high - low > 1:
            return (low + high) // 2
    return None


def _follow(at: int, line: tuple[Move, ...], moves: Sequence[Move]) -> tuple[int, tuple[Move, ...]]:
    """A winning line also proves each position that the player reached by keeping to it."""
    while line and at < len(moves) and line[0] == moves[at]:
        at, line = at + 1, line[1:]
    return at, line
