"""A move names two piles, by the numbers in `piles`, and a count."""

from dataclasses import dataclass
from typing import Final

from paciencia.rules.piles import FOUNDATION, NAMES, STOCK


@dataclass(frozen=True, slots=True)
class Move:
    """The top `count` cards of pile `source` go to pile `target`. Columns are counted from 0."""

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
        source = NAMES.get(self.source) or self.source + 1
        target = "f" if self.target == FOUNDATION else NAMES.get(self.target) or self.target + 1
        return f"{source}-{target}x{self.count}" if self.count > 1 else f"{source}-{target}"

    def __repr__(self) -> str:
        return f"<Move {self}>"


DEAL: Final = Move(STOCK, STOCK)
"""Whatever the game does with its stock."""
