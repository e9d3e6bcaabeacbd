"""A move that a sensible player might try, for when the solver has no line to offer."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from paciencia.rules import DEAL, STOCK, WASTE, Move, Position

CARD_HOME: Final = 20
CARD_TURNED_UP: Final = 8
EMPTY_COLUMN: Final = 5
CARD_IN_ORDER: Final = 2
CARD_IN_SUIT: Final = 1
CARD_IN_CELL: Final = 1
CARD_UNPLAYED: Final = 6
"""In the stock or the waste. It outweighs the empty column that a King from there would fill."""


def guess_move(position: Position) -> Move | None:
    """The move that tidies the table most, at once or by the next move; failing that, a deal.

    Every guess, or pair of guesses, leaves the table tidier or the stock smaller, or draws towards
    a card that will. So following them never goes round in a circle. None means that no move looks
    of any use.
    """
    return _tidying(position) or (DEAL if _is_worth_dealing(position) else None)


def _is_worth_dealing(position: Position) -> bool:
    """A stock that comes round again is, only if it brings up a card that is of use."""
    seen = set()
    while position not in seen and DEAL in position.legal_moves():
        seen.add(position)
        position = position.play(DEAL)
        if WASTE not in position.variant.rules.numbers or _tidying(position):
            return True
    return False


def _tidying(position: Position) -> Move | None:
    children = dict(_rearrangements(position))
    at_once = {move: _tidiness(child) for move, child in children.items()}
    if move := _best(at_once, above=_tidiness(position)):
        return move
    by_the_next = {
        move: max((_tidiness(after) for _, after in _rearrangements(child)), default=at_once[move])
        for move, child in children.items()
    }
    return _best(by_the_next, above=_tidiness(position))


def _best(values: dict[Move, int], above: int) -> Move | None:
    better = (move for move, value in values.items() if value > above)
    return max(better, key=values.__getitem__, default=None)


def _rearrangements(position: Position) -> Iterator[tuple[Move, Position]]:
    return ((move, position.play(move)) for move in position.legal_moves() if move != DEAL)


def _tidiness(position: Position) -> int:
    value = CARD_HOME * sum(position.foundations) - CARD_TURNED_UP * sum(position.face_down)
    value -= CARD_IN_CELL * sum(map(len, position.cells))
    value -= CARD_UNPLAYED * (len(position.piles[STOCK]) + len(position.waste))
    for column, hidden in zip(position.columns, position.face_down, strict=True):
        if not column:
            value += EMPTY_COLUMN
        for under, over in pairwise(column[hidden:]):
            if under.rank == over.rank + 1:
                value += CARD_IN_ORDER + CARD_IN_SUIT * (under.suit == over.suit)
    return value
