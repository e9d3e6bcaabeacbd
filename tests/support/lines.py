"""Winning lines, for tests that need one and are not about the solver."""

from functools import cache

from paciencia import rules
from paciencia.coach import prove_deal
from paciencia.notation import read_board, read_move, write_move
from paciencia.rules import find_variant


@cache
def winning_line(variant, number):
    return [write_move(move) for move in prove_deal(find_variant(variant), number).line]


def wins(variant, board, line):
    """The rules' own check, for a board and a line that came as text."""
    return rules.wins(read_board(find_variant(variant), board), map(read_move, line))
