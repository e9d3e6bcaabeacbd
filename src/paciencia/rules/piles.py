"""The piles that a game can have, and how a variant declares its own.

A pile has a number, which is how a move names it and also its index in `Position.piles`: columns
count up from 0, and every other pile counts back from the end.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Final, NamedTuple

from paciencia.cards import SUITS, has_copies

FOUNDATION: Final = -1
"""As a move's target, whichever foundation takes the card. It holds no cards itself."""
STOCK: Final = -2
WASTE: Final = -3
CELLS: Final = (-7, -6, -5, -4)
FOUNDATION_OF: Final = dict(zip(SUITS, (-11, -10, -9, -8), strict=True))

NAMES: Final = {
    WASTE: "w",
    **{number: f"c{nth}" for nth, number in enumerate(CELLS, 1)},
    **{number: f"f{suit.lower()}" for suit, number in FOUNDATION_OF.items()},
}
"""As moves are written."""


class Kind(StrEnum):
    COLUMN = "column"
    FOUNDATION = "foundation"
    STOCK = "stock"
    WASTE = "waste"
    CELL = "cell"


class Fan(NamedTuple):
    """A pile lies in groups of so many cards, and shows the edges of its top `shown` groups."""

    shown: int = 1
    group: int = 1

    def steps(self, height: int) -> list[int]:
        """How many steps from the pile's base each of its cards lies."""
        covered = max(0, -(-height // self.group) - self.shown)
        return [max(0, index // self.group - covered) for index in range(height)]


SQUARED: Final = Fan()
ALL: Final = 104
"""For a fan that shows every group."""


@dataclass(frozen=True, slots=True)
class Pile:
    number: int
    name: str
    """What the page calls it."""
    kind: Kind
    fan: Fan = SQUARED
    is_source: bool = True
    """Whether a player may move its cards."""
    suit: str | None = None
    """A foundation's."""

    def declaration(self) -> dict[str, object]:
        return {
            "id": self.number if self.kind is Kind.COLUMN else self.name,
            "kind": self.kind.value,
            "fan": self.fan._asdict(),
            "isSource": self.is_source,
        }


def columns(count: int) -> tuple[Pile, ...]:
    return tuple(Pile(number, str(number + 1), Kind.COLUMN, Fan(ALL)) for number in range(count))


def foundations(suits: str, *, give_back: bool = False) -> tuple[Pile, ...]:
    """One for each suit of the pack. Copies of a suit share a number, so they are named in turn."""
    return tuple(
        Pile(
            FOUNDATION_OF[suit],
            f"f{nth}" if has_copies(suits) else NAMES[FOUNDATION_OF[suit]],
            Kind.FOUNDATION,
            is_source=give_back,
            suit=suit,
        )
        for nth, suit in enumerate(sorted(suits), 1)
    )


def stock(fan: Fan = SQUARED) -> Pile:
    return Pile(STOCK, "stock", Kind.STOCK, fan, is_source=False)


def waste(fan: Fan = SQUARED) -> Pile:
    return Pile(WASTE, "waste", Kind.WASTE, fan)


def cells(count: int) -> tuple[Pile, ...]:
    return tuple(Pile(number, NAMES[number], Kind.CELL) for number in CELLS[:count])
