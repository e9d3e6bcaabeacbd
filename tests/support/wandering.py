"""Whole games for property tests: random moves, then the solver's way on to the win."""

import random

from paciencia.solver import Budget, solve


def wander(position, seed, random_moves=25):
    """Random play reaches the odd positions, and only good play the late ones."""
    chance, positions, moves = random.Random(seed), [position], []
    while len(moves) < random_moves and positions[-1].legal_moves():
        moves.append(chance.choice(positions[-1].legal_moves()))
        positions.append(positions[-1].play(moves[-1]))
    while not (line := solve(positions.pop(), Budget(None, positions=50_000)).moves) and moves:
        moves.pop()
    return [*moves, *line]
