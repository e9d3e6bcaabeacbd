"""The rules: immutable positions, and the moves that lead from one to the next."""

from paciencia.errors import IllegalMoveError, UnknownVariantError
from paciencia.rules.dozen import DozenRules
from paciencia.rules.moves import DEAL, FOUNDATION, STOCK, Move
from paciencia.rules.position import Position, Rules, Variant
from paciencia.rules.replay import positions_along, wins
from paciencia.rules.spider import SpiderRules
from paciencia.rules.variants import VARIANTS, find_variant

__all__ = [
    "DEAL",
    "FOUNDATION",
    "STOCK",
    "VARIANTS",
    "DozenRules",
    "IllegalMoveError",
    "Move",
    "Position",
    "Rules",
    "SpiderRules",
    "UnknownVariantError",
    "Variant",
    "find_variant",
    "positions_along",
    "wins",
]
