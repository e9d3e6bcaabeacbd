"""Spanish Patience and Baker's Dozen."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from paciencia.cards import SUITS
from paciencia.coach.casual import CasualPlayer, Fit, column_moves, fit_of
from paciencia.rules import FOUNDATION, Cards, Move, Position


class Player(CasualPlayer):
    """Sends cards home, digs for those that are due soon, and tries not to bury them."""

    # A more careful player wins nearly all of Spanish Patience, and so cannot tell deals apart.
    noise = 20
    miss_rate = 0.45
    grade_bounds: ClassVar[Mapping[str, tuple[float, float]]] = {
        "spanish-patience": (0.565, 0.951),
        "bakers-dozen": (0.084, 0.246),
    }

    def appeals(self, position: Position) -> Iterator[tuple[float, Move]]:
        home = dict(zip(SUITS, position.foundations, strict=True))

        def wait(cards: Cards) -> int:
            """How many cards must go home before one of these can."""
            return min(5, *(rank - 1 - home[suit] for rank, suit in cards)) if cards else 2

        for source, column in enumerate(position.columns):
            if column and column[-1].rank == home[column[-1].suit] + 1:
                yield 0, Move(source, FOUNDATION)
                return
        for move, card, left, onto in column_moves(position):
            gain = min(fit_of(card, onto), Fit.IN_ORDER) - min(fit_of(card, left), Fit.IN_ORDER)
            frees = wait(left[-1:]) == 0
            if gain > 0 or frees:
                yield gain + 6 * frees + 2 * wait(onto) - 3 * wait(left), move
