"""Where a line of play was lost.

A line is winnable up to some move and lost after it, so bisection finds that move.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from paciencia import solver
from paciencia.coach.graph import Node, nodes_along
from paciencia.coach.shared_budget import SharedBudget
from paciencia.rules import Move, Position, positions_along
from paciencia.solver.verdicts import Budget, Verdict

TAKE_BACK_BUDGET: Final = Budget(seconds=6)

_FIRST_SEARCH: Final = 30_000
"""In positions. Each later round of searches is `_GROWTH` times as large."""
_GROWTH: Final = 6
_SHORTENING: Final = 100_000
"""Positions spent on making the better line one that is worth following."""
_SHORTENING_SHARE: Final = 0.05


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


def take_back(
    start: Position, moves: Sequence[Move], budget: Budget = TAKE_BACK_BUDGET
) -> TakeBack:
    """The last winnable position of a line of play, and a way to win from it.

    The budget is for all the searches together. Raises `IllegalMoveError`, naming the move.
    """
    nodes = nodes_along(positions_along(start, moves), moves)
    solver.prepare(start.variant)
    settle([nodes], SharedBudget(budget, 1 - _SHORTENING_SHARE))
    won, _ = _bounds(nodes)
    if won >= 0:
        shortening = SharedBudget(budget, _SHORTENING_SHARE)
        nodes[won].learn(shortening.solve(nodes[won].position, _SHORTENING, shorten=True))
    won, lost = _bounds(nodes)
    return TakeBack(
        verdict=nodes[-1].verdict,
        last_winnable=won if won >= 0 else None,
        first_lost=lost if lost < len(nodes) else None,
        line=nodes[won].line if won >= 0 else (),
        losing_move=moves[won] if 0 <= won == lost - 1 < len(moves) else None,
    )


def settle(stretches: Sequence[Sequence[Node]], shared: SharedBudget) -> None:
    """Bisect each unbroken stretch of moves with small searches, then what is left with larger."""
    search_size = _FIRST_SEARCH
    while stretches and not shared.is_spent:
        too_hard: set[Node] = set()
        for stretch in stretches:
            while not shared.is_spent and (node := _next_to_try(stretch, too_hard)):
                node.learn(shared.solve(node.position, search_size))
                if node.verdict is Verdict.UNKNOWN:
                    too_hard.add(node)
        stretches = [stretch for stretch in stretches if _next_to_try(stretch, set())]
        search_size *= _GROWTH


def _bounds(stretch: Sequence[Node]) -> tuple[int, int]:
    """The last node known to be winnable and the first known to be lost, or just off the ends."""
    winnable = bisect_left(stretch, True, key=lambda node: node.moves_left is None)
    return winnable - 1, bisect_left(stretch, True, key=lambda node: node.is_lost)


def _next_to_try(stretch: Sequence[Node], too_hard: set[Node]) -> Node | None:
    """The end, which often settles all; then halve the gaps on either side of the too hard."""
    if stretch[-1].verdict is Verdict.UNKNOWN and stretch[-1] not in too_hard:
        return stretch[-1]
    won, lost = _bounds(stretch)
    between = [at for at in range(won + 1, lost) if stretch[at] in too_hard]
    for low, high in (won, min(between, default=lost)), (max(between, default=won), lost):
        if high - low > 1:
            return stretch[(low + high) // 2]
    return None
