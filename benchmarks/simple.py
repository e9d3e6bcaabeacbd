"""A simple player who shares nothing with the one that grades deals: it follows Hint's guesses."""

from paciencia.coach.guesses import guess_move
from paciencia.rules import DEAL, FOUNDATION, Move, Position


def play_simply(position: Position) -> Position:
    """Where its game ends. It looks up to two moves ahead for a tidier table, with no chance."""
    while True:
        if move := _move_home(position) or guess_move(position):
            position = position.play(move)
        elif _must_fill_to_deal(position):
            position = _deal(position)
        else:
            return position


def _move_home(position: Position) -> Move | None:
    moves = (Move(source, FOUNDATION) for source in range(len(position.columns)))
    return next(
        (move for move in moves if not position.variant.rules.refusal(position, move)), None
    )


def _must_fill_to_deal(position: Position) -> bool:
    has_cards = sum(map(len, position.columns)) >= len(position.columns)
    return bool(position.stock) and has_cards and DEAL not in position.legal_moves()


def _deal(position: Position) -> Position:
    """No guess would spoil an empty column, but the rules deal only once all are filled."""
    while () in position.columns:
        tallest = max(position.columns, key=len)
        position = position.play(Move(position.columns.index(tallest), position.columns.index(())))
    return position.play(DEAL)
