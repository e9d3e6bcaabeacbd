"""A move names two piles. Columns are indices from 0; the other piles are below zero."""

from dataclasses import dataclass
from typing import Final

FOUNDATION: Final = -1
STOCK: Final = -2


@dataclass(frozen=True, slots=True)
class Move:
    """The top `count` cards of column `source` go to column `target`, or to their foundation."""

    source: int
    target: int
    count: int = 1


DEAL: Final = Move(STOCK, STOCK)
"""One card from the stock onto every column."""
