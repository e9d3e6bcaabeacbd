"""Spider."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import ClassVar

from paciencia.coach.casual import CasualPlayer, Fit, column_moves, fit_of
from paciencia.rules import DEAL, Move, Position


class Player(CasualPlayer):
    """Builds in suit, from the high cards down, to empty columns and turn cards up."""

    noise = 4
    miss_rate = 0.1
    grade_bounds: ClassVar[Mapping[str, tuple[float, float]]] = {
        "spider-1": (0.303, 0.768),
        "spider-2": (0.090, 0.176),
        "spider-4": (0.063, 0.111),
    }

    def appeals(self, position: Position) -> Iterator[tuple[float, Move]]:
        for move, card, left, onto in column_moves(position):
            turns_up = len(left) == position.face_down[move.source] > 0
            gain = fit_of(card, onto) - (Fit.OUT_OF_ORDER if turns_up else fit_of(card, left))
            if gain > 0:
                yield gain + 2 * turns_up + 3 * (not left) + card.rank / 4, move

    def when_out_of_moves(self, position: Position, chance: Random) -> Position | None:
        """Fills the empty columns with any cards, and deals."""
        if not position.stock or position.variant.rules.is_dead(position):
            return None
        while () in (columns := position.columns):
            spare = [source for source, column in enumerate(columns) if len(column) > 1]
            position = position.play(Move(chance.choice(spare), columns.index(())))
        return position.play(DEAL)
