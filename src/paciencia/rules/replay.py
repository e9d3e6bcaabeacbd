"""Playing a list of moves, and naming the one that cannot be played."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from paciencia.errors import IllegalMoveError
from paciencia.rules.moves import Move
from paciencia.rules.position import Position


def replay(start: Position, moves: Iterable[Move], lines: Sequence[int] = ()) -> Iterator[Position]:
    """The position after each move. Raises `IllegalMoveError`, with the move's number.

    `lines` says on which line of a file each move stood, with 0 for one that had none.
    """
    position = start
    for index, move in enumerate(moves):
        try:
            position = position.play(move)
        except IllegalMoveError as error:
            where = f" (line {lines[index]})" if lines and lines[index] else ""
            raise IllegalMoveError(f"Move {index + 1}, {move}{where}: {error}") from None
        yield position


def positions_along(start: Position, moves: Iterable[Move]) -> list[Position]:
    return [start, *replay(start, moves)]


def wins(start: Position, moves: Iterable[Move]) -> bool:
    """Whether every move is legal, and the last leaves the game won."""
    try:
        return reduce(Position.play, moves, start).is_won
    except IllegalMoveError:
        return False
