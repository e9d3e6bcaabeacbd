"""Hints that use only what the player can see."""

from typing import Final

from paciencia import solver
from paciencia.rules import Move, Position
from paciencia.rules.unknown import count_unknown
from paciencia.solver.verdicts import Budget

OPEN_BUDGET: Final = Budget(seconds=None, positions=3_000_000)
"""For a game with nothing left hidden, where the solver itself is fair."""


def fair_line(position: Position) -> tuple[Move, ...]:
    """What to play next, chosen without a look at the face-down cards or an unseen stock.

    The moves end where they bring a new card into view, or finish some tidying: then ask again.
    Following them never goes round in a circle, but nothing promises a win. There are none when
    nothing seems worth doing.
    """
    if position.stock or any(position.face_down) or count_unknown(position):
        return solver.plan_fairly(position)
    return solver.solve(position, OPEN_BUDGET).moves
