"""Positions from the middle of a badly played game, which is where people ask for help."""

import random

from paciencia.deals import deal
from paciencia.rules import DEAL, Position, Variant


def badly_played(variant: Variant, number: int) -> Position:
    """A deal after 5 to 60 random moves, which deal from the stock only now and then."""
    chance, position = random.Random(number), deal(variant, number)
    for _ in range(chance.randint(5, 60)):
        moves = position.legal_moves()
        if DEAL in moves and len(moves) > 1 and chance.random() < 0.7:
            moves.remove(DEAL)
        if moves:
            position = position.play(chance.choice(moves))
    return position
