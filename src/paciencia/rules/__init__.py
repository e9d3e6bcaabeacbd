"""The rules: immutable positions, and the moves that lead from one to the next."""

from paciencia.errors import IllegalMoveError, UnknownVariantError
from paciencia.rules.family import Rules, Tally
from paciencia.rules.moves import DEAL, Move
from paciencia.rules.piles import CELLS, FOUNDATION, FOUNDATION_OF, STOCK, WASTE, Kind
from paciencia.rules.position import Cards, Ending, Position, Variant
from paciencia.rules.replay import positions_along, wins
from paciencia.rules.variants import VARIANTS, find_variant

__all__ = [
    "CELLS",
    "DEAL",
    "FOUNDATION",
    "FOUNDATION_OF",
    "STOCK",
    "VARIANTS",
    "WASTE",
    "Cards",
    "Ending",
    "IllegalMoveError",
    "Kind",
    "Move",
    "Position",
    "Rules",
    "Tally",
    "UnknownVariantError",
    "Variant",
    "find_variant",
    "positions_along",
    "wins",
]
