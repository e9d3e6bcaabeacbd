"""Positions and moves as kernels have them. `js/solver/codes.js` does the same in the browser."""

from collections.abc import Sequence
from functools import cache
from operator import itemgetter
from typing import Final

from paciencia.cards import KING, SUITS, UNKNOWN, Card, pack
from paciencia.rules import DEAL, FOUNDATION, STOCK, Move, Position, Variant
from paciencia.rules.unknown import unnamed_cards
from paciencia.solver import codes
from paciencia.solver.job import DOWN

Line = tuple[Move, ...]

_FACES: Final = {card: 16 * SUITS.index(card.suit) + card.rank for card in pack(SUITS)} | {
    None: 0,
    UNKNOWN: DOWN,
}
_NO_MOVE: Final = Move(0, 0)
"""For a code that means nothing. The rules refuse it."""


class Encoding:
    """Kernels number the columns, and then the other piles that cards leave, as declared."""

    def __init__(self, variant: Variant) -> None:
        others = [pile for pile in variant.rules.sources if pile < 0]
        piles = [*range(variant.rules.column_count), *others]
        self._piles = itemgetter(STOCK, *piles)
        moves = {
            codes.pack_move(source_code, target_code, count): Move(source, target, count)
            for count in range(1, KING + 1)
            for source_code, source in enumerate(piles)
            for target_code, target in (*enumerate(piles), (codes.HOME, FOUNDATION))
        } | {codes.DEAL: DEAL}
        self._moves = [moves.get(code, _NO_MOVE) for code in range(max(moves) + 1)]

    def cards(self, position: Position) -> bytearray:
        """As `Job.cards` holds them. This takes a good part of the time of an easy search.

        An unknown card, wherever it lies, becomes one of those that it may be, marked `DOWN`.
        """
        cards: list[Card | None] = []
        piles = self._piles(position.piles)
        for pile in piles:
            cards += pile
            cards.append(None)
        faces = bytearray(itemgetter(*cards)(_FACES))
        if DOWN in faces:
            for card in unnamed_cards(position):
                faces[faces.index(DOWN)] |= _FACES[card]
        if any(position.face_down):
            start = 0
            for previous, down in zip(piles, position.face_down, strict=False):
                start += len(previous) + 1
                for index in range(start, start + down):
                    faces[index] |= DOWN
        return faces

    def line(self, moves: Sequence[int]) -> Line:
        if len(moves) < 2:  # Where `itemgetter` gives no tuple.
            return tuple(self._moves[move] for move in moves)
        line: Line = itemgetter(*moves)(self._moves)
        return line


encoding_for: Final = cache(Encoding)
