"""Positions from the middle of a badly played game, which is where people ask for help."""

import random

from paciencia.cards import Card
from paciencia.deals import deal
from paciencia.rules import DEAL, Move, Position, Variant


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


def greedy_game(variant: Variant, number: int) -> list[Move]:
    """Spider by a plausible, weak player, who takes what looks best now and never undoes."""
    chance, position = random.Random(number), deal(variant, number)
    moves: list[Move] = []
    seen = {position}
    while True:
        fresh = [it for it in position.legal_moves() if position.play(it) not in seen]
        merits = {move: _merit(position, move) + chance.random() for move in fresh}
        move = max(merits, key=merits.__getitem__, default=None)
        must_fill = position.stock and not all(position.columns)
        if move is None or (merits[move] < 1 and not must_fill):
            return moves
        moves.append(move)
        seen.add(position := position.play(move))


def _merit(position: Position, move: Move) -> int:
    """From 1 up for a move that is worth making. A deal comes when no other is."""
    if move == DEAL:
        return 1
    source, target = position.columns[move.source], position.columns[move.target]
    card, left = source[-move.count], len(source) - move.count
    turns_up = left == position.face_down[move.source]

    def fit(beneath: Card) -> int:
        return (2 + 2 * (beneath.suit == card.suit)) * (beneath.rank == card.rank + 1)

    if not target:
        return 2 * (turns_up and left > 0) - (not left)
    gain = fit(target[-1]) - (0 if turns_up else fit(source[left - 1]))
    return gain + turns_up
