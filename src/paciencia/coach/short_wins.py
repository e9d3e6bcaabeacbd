"""The shortest known win from each position of a game."""

import math
from collections.abc import Sequence
from typing import Final

from paciencia.cards import Card
from paciencia.coach.graph import Node
from paciencia.coach.shared_budget import SharedBudget
from paciencia.rules import FOUNDATION, WASTE, Move, Position, wins

COSTLY: Final = 4
"""Moves added to the best known win. A move that is simply put back again adds two."""
MOST_COSTLY_MOVES: Final = 5

_SMALLEST_SEARCH: Final = 8_000
"""In positions. Where the budget cannot give every position that many, some are passed over."""


def find_short_wins(
    nodes: Sequence[Node], played: dict[int, Move], shared: SharedBudget
) -> list[int]:
    """Look for short wins everywhere, and return the moves whose cost was put to the test.

    A move may seem costly only because the search before it was lucky. So the position after it
    gets a far longer search, and the move is blamed only if that does not clear it.
    """
    winnable = [node for node in dict.fromkeys(nodes) if node.moves_left]
    half = shared.expected_positions // 2
    sample = winnable[:: 1 + len(winnable) * _SMALLEST_SEARCH // (half + 1)]
    for node in reversed(sample):
        node.learn(shared.solve(node.position, half // len(sample), shorten=True))
    _carry_forward(winnable, shared)

    thorough = half // (MOST_COSTLY_MOVES + 1)
    costliest = sorted(played, key=lambda at: (-cost_of(nodes, at), at))[:MOST_COSTLY_MOVES]
    checked = []
    for at in costliest:
        if cost_of(nodes, at) >= COSTLY:
            after = nodes[at + 1]
            after.learn(shared.solve(after.position, thorough, shorten=True))
            checked += [] if shared.is_spent else [at]
    if nodes[0].moves_left:
        nodes[0].learn(shared.solve(nodes[0].position, thorough, shorten=True))
    _carry_forward(winnable, shared)
    return checked


def _carry_forward(nodes: Sequence[Node], shared: SharedBudget) -> None:
    """Most moves spoil no line: it had the move later, or never needed those cards, or the move
    can be put back. Trying each line so costs far less than finding it again."""
    for node in nodes:
        for move, after in node.children.items():
            if shared.is_spent:
                return
            line, to_beat = node.line, math.inf if after.moves_left is None else after.moves_left
            if after.is_lost or to_beat < len(line):
                continue
            early = line.index(move) if move in line else len(line)
            back = Move(move.target, move.source, move.count)
            trials = [line[:early] + line[early + 1 :], line, (back, *line)]
            if move.target == FOUNDATION and move.source != WASTE:
                trials.append(_without(node.position.piles[move.source][-1], node.position, line))
            for trial in trials:
                if len(trial) < to_beat and wins(after.position, trial):
                    after.learn_win(trial)
                    break


def _without(card: Card, position: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """The line once this card has gone home early. So a safe card is never blamed for going."""
    moves = []
    for move in line:
        carried = not move.is_deal and card in position.piles[move.source][-move.count :]
        if move.count > carried:
            moves.append(Move(move.source, move.target, move.count - carried))
        position = position.variant.rules.after(position, move)
    return tuple(moves)


def cost_of(nodes: Sequence[Node], at: int) -> int:
    """How many moves the move after `at` added to the best known win."""
    before, after = nodes[at].moves_left, nodes[at + 1].moves_left
    return 0 if before is None or after is None else 1 + after - before
