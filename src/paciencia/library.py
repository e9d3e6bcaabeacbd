"""The library that `import paciencia` offers.

It is a thin front on the layers below, which can therefore change while this stays as promised.
The importers and the coach are loaded on first use, to keep that import quick.
"""

from __future__ import annotations

import math
import operator
import warnings
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from types import MappingProxyType
from typing import TYPE_CHECKING, Final

from paciencia import deals, display, notation, rules, solver
from paciencia.cards import SUITS, Card
from paciencia.messages import Message
from paciencia.rules import Move, Position
from paciencia.rules.replay import replay

if TYPE_CHECKING:
    from paciencia.coach import Review

VARIANTS: Final[Mapping[str, str]] = MappingProxyType(
    {variant.id: variant.name for variant in rules.VARIANTS.values()}
)
"""The name of each game, by its id."""

Moves = Move | str | Iterable[Move | str]
"""One move or several, as values or as text: `"3-f"`, `"3-f 10-2"` or `solution.moves`."""

_NOT_A_BOARD: Final = "Boards come from paciencia.deal and paciencia.read_board."


class NotationWarning(UserWarning):
    """A reader made sense of a text by inferring or skipping something, and says what."""


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """Where every card lies. It never changes: `play` gives a new one.

    Boards come from `deal` and `read_board`. They can be compared, hashed and pickled, `str` gives
    the text that `read_board` reads, and a notebook shows them as a picture.
    """

    _position: Position

    def __post_init__(self) -> None:
        if not isinstance(self._position, Position):
            raise TypeError(_NOT_A_BOARD)

    @property
    def variant(self) -> str:
        """The id of the game."""
        return self._position.variant.id

    @property
    def columns(self) -> tuple[tuple[Card, ...], ...]:
        """Each from its most buried card to its top card, face-down ones included."""
        return self._position.columns

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards at the start of each column are face down."""
        return self._position.face_down

    @property
    def foundations(self) -> dict[str, int]:
        """How many cards have gone home, by the letter of their suit."""
        return dict(zip(SUITS, self._position.foundations, strict=True))

    @property
    def stock(self) -> tuple[Card, ...]:
        """In dealing order."""
        return self._position.stock

    @property
    def is_won(self) -> bool:
        return self._position.is_won

    def legal_moves(self) -> list[Move]:
        """Every move that the rules allow."""
        return self._position.legal_moves()

    def play(self, moves: Moves) -> Board:
        """The board after a move, or after several in turn.

        Raises `IllegalMoveError` with the reason, or `NotationError` for text that is no move.
        """
        return Board(_after(self._position, _line(moves)))

    def describe(self, move: Move | str) -> str:
        """A legal move in words, such as "7 of hearts onto the 8 of spades"."""
        return display.describe(self._position, _move(move))

    def __str__(self) -> str:
        return notation.write_board(self._position).removesuffix("\n")

    def __repr__(self) -> str:
        left = sum(map(len, self._position.piles)) - sum(self._position.foundations)
        return f"<Board of {self.variant}, {left} card{'' if left == 1 else 's'} left>"

    def _repr_svg_(self) -> str:
        return display.draw(self._position)


def deal(variant: str, number: int) -> Board:
    """The board of a deal number, from 1 to 10**20 - 1. It is the same everywhere, for ever."""
    return Board(deals.deal(rules.find_variant(variant), operator.index(number)))


def read_board(variant: str, text: str | bytes) -> Board:
    """A board in our text form, or fc-solve's, PySolFC's or Solvitaire's.

    Raises `NotationError` with the line and the cause. What it has to infer is a `NotationWarning`.
    """
    from paciencia.importers import import_board

    notes: list[Message] = []
    position = import_board(rules.find_variant(variant), text, notes.append)
    _warn(notes, stacklevel=3)
    return Board(position)


def read_moves(text: str | bytes) -> list[Move]:
    """The moves in a text such as `"3-7x4 3-f deal"`, whether or not they are legal."""
    return _import_moves(text, stacklevel=4)


def solve(
    board: Board,
    *,
    seconds: float | None = 10,
    positions: int | None = None,
    shortest: bool = False,
) -> solver.Solution:
    """Find a win, or prove that there is none, or say that the budget ran out.

    The search stops after `seconds` of CPU time or after so many `positions`. With `seconds=None`
    the answer is the same on every machine. `shortest` spends all that is left on a shorter line.
    The first call loads the solver, and the first on a machine compiles it, for half a minute.
    """
    budget = solver.Budget(seconds, positions=positions)
    return solver.solve(_position_of(board), budget, shorten_for=math.inf if shortest else 0)


def review(board: Board, moves: Moves, *, seconds: float = 10) -> Review:
    """Judge moves played from this board: where the game was lost, and what was better.

    `seconds` is the CPU time for all the searches together. Raises as `Board.play` does.
    """
    from paciencia import coach

    return coach.review(_position_of(board), _line(moves), solver.Budget(seconds))


def _position_of(board: Board) -> Position:
    if not isinstance(board, Board):
        raise TypeError(_NOT_A_BOARD)
    return board._position


def _move(move: Move | str) -> Move:
    if isinstance(move, str):
        return notation.read_move(move)
    if not isinstance(move, Move):
        raise TypeError(f"A move is a Move or text such as '3-7', not {type(move).__name__}.")
    return move


def _line(moves: Moves) -> list[Move]:
    if isinstance(moves, Move):
        return [moves]
    if not isinstance(moves, str | bytes):
        return [_move(move) for move in moves]
    return _import_moves(moves, stacklevel=5)


def _import_moves(text: str | bytes, stacklevel: int) -> list[Move]:
    from paciencia.importers import import_moves

    notes: list[Message] = []
    moves = import_moves(text, notes.append)
    _warn(notes, stacklevel)
    return moves


def _after(position: Position, line: list[Move]) -> Position:
    """An illegal move is named by its number, unless it is the only one."""
    if len(line) == 1:
        return position.play(line[0])
    return deque(chain([position], replay(position, line)), maxlen=1).pop()


def _warn(notes: list[Message], stacklevel: int) -> None:
    for note in notes:
        warnings.warn(str(note), NotationWarning, stacklevel=stacklevel)
