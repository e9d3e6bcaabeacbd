"""A game: a deal, and what the player has done since.

An action is text: a move in the usual notation, `undo`, `redo`, `restart` or `hint`. The list
of actions only ever grows, and everything else (position, counter, score) follows from it.
"""

from __future__ import annotations

from typing import Final, TypedDict

from paciencia.errors import IllegalMoveError
from paciencia.notation import read_board, read_move, write_board
from paciencia.notation.differences import apply_difference, write_difference
from paciencia.rules import Move, Position, Tally

_SNAPSHOT_FORMAT: Final = 2


class Snapshot(TypedDict):
    """A game's present state as JSON, from which it can go on without a replay."""

    format: int
    board: str
    done: list[str]
    undone: list[str]
    move_count: int
    has_won: bool
    helped: bool
    tally: list[int]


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
        self._tally: Tally = ()
        self._done: list[str] = []
        """A step for each move, with all that undoing it needs: the move, `=` and the tally before
        it if there was one, and the difference that leads back. So `3-7=15,0 2:4:5H 6:3:`."""
        self._undone: list[str] = []

    @property
    def score(self) -> int | None:
        return self.start.variant.rules.score(self.position, self.move_count, self._tally)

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
        written, *difference = self._done.pop().split()
        move, _, tally = written.partition("=")
        self.position = apply_difference(self.position, difference)
        self._tally = tuple(map(int, tally.split(","))) if tally else ()
        self._undone.append(move)
        self.move_count += 1

    def redo(self) -> None:
        if not self._undone:
            raise IllegalMoveError("There is nothing to redo.")
        self._advance(read_move(self._undone.pop()))

    def restart(self) -> None:
        self.position = self.start
        self.move_count = 0
        self._tally = ()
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
            tally=list(self._tally),
        )

    @classmethod
    def resume(cls, start: Position, snapshot: Snapshot) -> Game:
        if snapshot["format"] > _SNAPSHOT_FORMAT:
            raise ValueError(f"A snapshot of format {snapshot['format']} needs a newer Paciencia.")
        game = cls(start)
        if snapshot["format"] == 1:
            # Its steps begin with their moves, but hold no differences. They are made once, here.
            for step in snapshot["done"]:
                game._advance(_move_of(step))
        else:
            game.position = read_board(start.variant, snapshot["board"])
            game._tally = tuple(snapshot["tally"])
            game._done = snapshot["done"].copy()
        game.move_count = snapshot["move_count"]
        game.has_won = snapshot["has_won"]
        game.helped = snapshot["helped"]
        game._undone = snapshot["undone"].copy()
        return game

    def _advance(self, move: Move) -> None:
        before, after = self.position, self.position.play(move)
        written = f"{move}={','.join(map(str, self._tally))}" if self._tally else str(move)
        self._done.append(" ".join([written, *write_difference(after, before)]))
        self._tally = before.variant.rules.tally(self._tally, before, move, after)
        self.position = after
        self.move_count += 1
        self.has_won |= after.is_won


def _move_of(step: str) -> Move:
    return read_move(step.partition(" ")[0].partition("=")[0])
