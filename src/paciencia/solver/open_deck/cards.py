"""Cards as numbers. A card is `4 * rank + suit`, with ranks from 0, and a set is a 52-bit mask."""

from typing import Final

from paciencia.solver.kernels import helper

CARDS: Final = 52
ALL_CARDS: Final = (1 << CARDS) - 1
ACES: Final = 0b1111
ONE_SUIT: Final = ALL_CARDS // ACES
GROUND: Final = 60
"""What the bottom card of a column lies on, and the top of an empty one."""
FOUNDATION: Final = 61


@helper
def card_of(face: int) -> int:
    """From a face in `Job.cards`. The 0 that ends a pile gives `GROUND`."""
    return 4 * ((face & 15) - 1) + (face >> 4) if face else GROUND


@helper
def rank(card: int) -> int:
    return card >> 2


@helper
def pack_step(card: int, onto: int) -> int:
    """A move as "this card, with whatever lies on it, onto that card or kind of place"."""
    return 64 * card + onto


@helper
def of_rank(wanted: int) -> int:
    return ACES << 4 * wanted


@helper
def wanted_home(home: int) -> int:
    """The next card of each foundation."""
    return (home << 4 | ACES) & ~home & ALL_CARDS
