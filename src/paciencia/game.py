"""A game: a deal, and what the player has done since.

An action is text: a move in the usual notation, `undo`, `redo`, `restart` or `hint`. The list
of actions only ever grows, and everything else (position, counter, score) follows from it.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Final, TypedDict

from paciencia.cards import SUITS, pack
from paciencia.errors import IllegalMoveError
from paciencia.notation import read_board, read_move, write_board, write_move
from paciencia.rules import DEAL, FOUNDATION, Move, Position
from paciencia.rules.position import shift

_SNAPSHOT_FORMAT: Final = 1


class Snapshot(TypedDict):
    """A game's present state as JSON, from which it can go on without a replay."""

    format: int
    board: str
    done: list[str]
    undone: list[str]
    move_count: int
    has_won: bool
    helped: bool


class Game:
    """Keeps the history, the counter and the score. A refused action changes nothing."""

    def __init__(self, start: Position) -> None:
        self.start = start
        self.position = start
        self.move_count = 0
        """Moves, deals, undos and redos since the deal or the last restart."""
        self.has_won = start.is_won
        """Stays true once it is, so that undoing a win and winning again is one win."""
        self.helped = False
        self._done: list[str] = []
        self._undone: list[str] = []

    @property
    def score(self) -> int | None:
        return self.start.variant.rules.score(self.position, self.move_count)

    @property
    def line(self) -> list[Move]:
        """The moves that lead from the deal to the present position."""
        return [_move_of(step) for step in self._done]

    def act(self, action: str) -> None:
        """Carry out one action. Raises `NotationError` or `IllegalMoveError`."""
        match action:
            case "undo":
                self.undo()
            case "redo":
                self.redo()
            case "restart":
                self.restart()
            case "hint":
                self.helped = True
            case _:
                self.play(read_move(action))

    def play(self, move: Move) -> None:
        self._advance(move)
        self._undone.clear()

    def undo(self) -> None:
        if not self._done:
            raise IllegalMoveError("There is nothing to undo.")
        step = self._done.pop()
        self.position = _take_back(self.position, step)
        self._undone.append(write_move(_move_of(step)))
        self.move_count += 1

    def redo(self) -> None:
        if not self._undone:
            raise IllegalMoveError("There is nothing to redo.")
        self._advance(read_move(self._undone.pop()))

    def restart(self) -> None:
        self.position = self.start
        self.move_count = 0
        self._done.clear()
        self._undone.clear()

    def snapshot(self) -> Snapshot:
        return Snapshot(
            format=_SNAPSHOT_FORMAT,
            board=write_board(self.position),
            done=self._done.copy(),
            undone=self._undone.copy(),
            move_count=self.move_count,
            has_won=self.has_won,
            helped=self.helped,
        )

    @classmethod
    def resume(cls, start: Position, snapshot: Snapshot) -> Game:
        if snapshot["format"] != _SNAPSHOT_FORMAT:
            raise ValueError(f"A snapshot of format {snapshot['format']} needs a newer Paciencia.")
        game = cls(start)
        game.position = read_board(start.variant, snapshot["board"])
        game.move_count = snapshot["move_count"]
        game.has_won = snapshot["has_won"]
        game.helped = snapshot["helped"]
        game._done = snapshot["done"].copy()
        game._undone = snapshot["undone"].copy()
        return game

    def _advance(self, move: Move) -> None:
        after = self.position.play(move)
        self._done.append(_step(self.position, move, after))
        self.position = after
        self.move_count += 1
        self.has_won |= after.is_won


# A step is a move followed by the little that the next position does not tell about it, so
# that it can be taken back with no replay: `^3` where column 3 turned a card up, and `H7`
# where hearts went home from column 7. For example `3-7x4 ^3 H7`.


def _step(before: Position, move: Move, after: Position) -> str:
    marks = []
    for index, column in enumerate(before.columns):
        if move == DEAL:
            column += (before.stock[index],)
        elif index == move.target:
            column += before.columns[move.source][-move.count :]
        elif index == move.source and move.target != FOUNDATION:
            column = column[: -move.count]
        if len(after.columns[index]) < len(column):
            marks.append(f"{column[-1].suit}{index + 1}")
        if after.face_down[index] < before.face_down[index]:
            marks.append(f"^{index + 1}")
    return " ".join([write_move(move), *marks])


def _move_of(step: str) -> Move:
    return read_move(step.split()[0])


def _take_back(position: Position, step: str) -> Position:
    move, stock = _move_of(step), position.stock
    columns, face_down = list(position.columns), list(position.face_down)
    foundations = list(position.foundations)
    for mark in step.split()[1:]:
        sign, index = mark[0], int(mark[1:]) - 1
        if sign == "^":
            face_down[index] += 1
            continue
        home = foundations[SUITS.index(sign)]
        cards = [pack(sign)[home - 1]] if move.target == FOUNDATION else pack(sign)[::-1]
        columns[index] += tuple(cards)
        foundations[SUITS.index(sign)] -= len(cards)
    if move == DEAL:
        stock = (*(column[-1] for column in columns), *stock)
        columns = [column[:-1] for column in columns]
    elif move.target != FOUNDATION:
        columns = shift(columns, Move(move.target, move.source, move.count))
    return replace(
        position,
        columns=tuple(columns),
        face_down=tuple(face_down),
        foundations=tuple(foundations),
        stock=stock,
    )
