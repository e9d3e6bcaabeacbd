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

    @property
    def is_deal(self) -> bool:
        return self.source == STOCK and self == DEAL

    def __str__(self) -> str:
        """As players write it, with columns counted from 1: `3-7`, `3-7x4`, `3-f` or `deal`."""
        if self.is_deal:
            return "deal"
        target = "f" if self.target == FOUNDATION else self.target + 1
        return f"{self.source + 1}-{target}" + (f"x{self.count}" if self.count > 1 else "")

    def __repr__(self) -> str:
        return f"<Move {self}>"


DEAL: Final = Move(STOCK, STOCK)
"""One card from the stock onto every column."""
