"""FreeCell."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from paciencia.cards import KING, SUITS, Card
from paciencia.coach.casual import CasualPlayer, column_moves
from paciencia.rules import FOUNDATION, Cards, Move, Position
from paciencia.rules.alternating import fits
from paciencia.rules.piles import CELLS


class Player(CasualPlayer):
    """Sends cards home, builds where it can, and spends cells to dig for cards of use.

    A card goes from lying out of order to a cell, to an empty column, to a parent, and never back.
    """

    noise = 4
    miss_rate = 0.05
    grade_bounds: ClassVar[Mapping[str, tuple[float, float]]] = {"freecell": (0.081, 0.502)}

    def appeals(self, position: Position) -> Iterator[tuple[float, Move]]:
        home = dict(zip(SUITS, position.foundations, strict=True))
        columns, piles = position.columns, position.piles
        held = {cell: piles[cell][0] for cell in CELLS if piles[cell]}
        tops = {source: column[-1] for source, column in enumerate(columns) if column}
        for source, card in (tops | held).items():
            if card.rank == home[card.suit] + 1:
                yield 0, Move(source, FOUNDATION)
                return

        def depth(cards: Cards) -> int:
            """How many of these cover the first that can go home. Five stands for more."""
            due = (at for at, (rank, suit) in enumerate(cards[:-6:-1]) if rank == home[suit] + 1)
            return next(due, 5)

        for move, card, left, onto in column_moves(position):
            if not _is_in_order(card, left) and (fits(card, onto[-1]) if onto else left):
                yield (20 if onto else card.rank / 2 + move.count) - depth(left), move
        for cell, card in held.items():
            for target, column in enumerate(columns):
                if _is_in_order(card, column) or (not column and card.rank == KING):
                    yield 15 + depth(column), Move(cell, target)
        spare = next((cell for cell in CELLS if cell not in held), None)
        if spare is None:
            return
        for source, card in tops.items():
            left = columns[source][:-1]
            if left and (depth(left) == 0 or not fits(card, left[-1])):
                has_place = any(fits(left[-1], top) for top in tops.values())
                gives_place = any(fits(other, left[-1]) for other in (tops | held).values())
                appeal = 4 * (has_place + gives_place) - 2 * depth(left) - len(left) / 2
                yield 10 + appeal - card.rank / 4, Move(source, spare)


def _is_in_order(card: Card, on: Cards) -> bool:
    return bool(on) and fits(card, on[-1])
